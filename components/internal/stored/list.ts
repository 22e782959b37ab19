import { ChevronDown, RotateCw } from 'lucide';
import type { Run } from '../../../src/model/trace.ts';
import { formatInteger } from '../../../src/view/quantities.ts';
import type { ChosenRuns } from '../../run-list/chosen-runs.ts';
import type { Row, RowList } from '../list/row-list.ts';
import type { Catalogue } from './catalogue.ts';
import type { Kit } from '../kit.ts';
import type { Mask } from '../states.ts';
import { columnHeads, columnWidths, compactRow, tableRow } from './rows.ts';
import { renderListEnd, renderUnlisted } from './states.ts';

/** The next page is fetched when a row this near the end is drawn. */
const NEAR_END = 5;

/** What a `<run-list>` lends for listing a store. */
export interface ListParts {
  list: RowList;
  chosen: ChosenRuns;
  isTable: boolean;
  /** In a viewer, which tells for itself why the selected run is missing. */
  isEmbedded: boolean;
  mask: Mask;
  show: (run: Run) => void;
}

function renderHead({ html, icon, iconButton }: Kit, catalogue: Catalogue, mask: Mask): unknown {
  const { runs, isComplete, service, services = [] } = catalogue.listing;
  const onChange = ({ target }: Event): void => catalogue.chooseService((target as HTMLSelectElement).value);
  const names = service === undefined || services.includes(service) ? services : [service, ...services];
  const menu = html`<select class="clip" aria-label="Service" @change=${onChange}>
      ${names.map((name) => html`<option value=${name} .selected=${name === service}>${mask(name)}</option>`)}</select
    >${icon(ChevronDown)}`;
  const count = html`<span class="badge neutral">${formatInteger(runs.length)}${isComplete ? '' : '+'}</span>`;
  return html`<div part="head" class="head">
    <b>Runs</b>${runs.length > 0 ? count : ''}<span class="grow"></span>${names.length > 0 ? menu : ''}
    ${iconButton('Refresh', RotateCw, () => catalogue.refresh())}
  </div>`;
}

function renderRows(
  kit: Kit,
  catalogue: Catalogue,
  { list, chosen, isTable, mask, show }: ListParts,
  hasSpans: boolean,
): unknown {
  const { listing, selected: id } = catalogue;
  const { runs } = listing;
  const selected = listing.indexOf(id);
  const current = id === undefined ? undefined : { id };
  const row = (index: number): Row | undefined => {
    const run = runs[index];
    if (run === undefined) return undefined;
    if (index >= runs.length - NEAR_END && listing.failure === undefined) listing.more();
    const content = (isTable ? tableRow : compactRow)(kit, run, chosen.renderCheckbox(run), mask, hasSpans);
    return { content, checked: chosen.has(run) };
  };
  const onSelect = (index: number, { shiftKey, ctrlKey, metaKey, type }: MouseEvent | KeyboardEvent): void => {
    const run = runs[index];
    if (run === undefined) return;
    const from = selected < 0 ? index : selected;
    if (shiftKey) chosen.add(runs.slice(Math.min(from, index), Math.max(from, index) + 1));
    else if (type === 'click' && (ctrlKey || metaKey)) return chosen.toggle(run, current);
    catalogue.choose(run.id, show);
  };
  return list.render({
    subject: listing,
    label: 'Runs',
    count: runs.length,
    selected,
    classes: isTable ? 'table' : 'compact',
    vars: columnWidths(hasSpans),
    row,
    onSelect,
    onKey: (key) => current !== undefined && chosen.onKey(key, current),
  });
}

export function renderList(kit: Kit, catalogue: Catalogue, parts: ListParts): unknown {
  const { isTable, isEmbedded, mask } = parts;
  const hasRuns = catalogue.listing.runs.length > 0;
  const hasSpans = catalogue.listing.runs.some(({ spans }) => spans !== undefined);
  // Beside an empty list, the viewer says why it is empty.
  const absence = isEmbedded && catalogue.selected === undefined ? '' : renderUnlisted(kit, catalogue, mask);
  return kit.html`${renderHead(kit, catalogue, mask)}${hasRuns && isTable ? columnHeads(kit, hasSpans) : ''}
    ${hasRuns ? renderRows(kit, catalogue, parts, hasSpans) : absence}
    ${renderListEnd(kit, catalogue, isEmbedded ? catalogue.selected : undefined, mask)}`;
}
