import { Check, Dot, TriangleAlert } from 'lucide';
import type { RunSummary } from '../../../src/sources/stores/store.ts';
import { excerpt } from '../../../src/view/labels.ts';
import { formatDuration, formatInteger } from '../../../src/view/quantities.ts';
import type { Kit } from '../kit.ts';
import type { Mask } from '../states.ts';

const SHORT_ID = 8;
const MOMENT = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  hourCycle: 'h23',
});

function startOf({ start = NaN }: RunSummary): string | undefined {
  return Number.isNaN(new Date(start).getTime()) ? undefined : MOMENT.format(start);
}

function durationOf({ duration }: RunSummary): string | undefined {
  return duration === undefined ? undefined : formatDuration(duration);
}

/** A run may succeed despite an error in it. A tick is only for a store that has looked at every span, and so has counted them. */
function isClean({ hasError, spans }: RunSummary): boolean {
  return hasError === false && spans !== undefined;
}

function mark({ html, icon }: Kit, run: RunSummary, checkbox: unknown): unknown {
  const [tone, shapes] = run.hasError
    ? ['warning', TriangleAlert]
    : isClean(run)
      ? ['success', Check]
      : ['neutral', Dot];
  return html`<span class="status toned ${tone}">${checkbox}${icon(shapes)}</span>`;
}

/** The tracks of the table's grid. Not every store counts spans. */
export function columnWidths(hasSpans: boolean): { columns: string } {
  return { columns: `minmax(0, 4fr) 6.5em minmax(0, 1.6fr) 5.5em 5.5em${hasSpans ? ' 4.5em' : ''}` };
}

export function columnHeads({ html, cssVars }: Kit, hasSpans: boolean): unknown {
  return html`<div class="head columns muted" aria-hidden="true" ${cssVars(columnWidths(hasSpans))}>
    <span></span><span>Run</span><span>Id</span><span>Started</span><span>Status</span>
    <span class="number">Duration</span>${hasSpans ? html`<span class="number">Spans</span>` : ''}
  </div>`;
}

export function tableRow(kit: Kit, run: RunSummary, checkbox: unknown, mask: Mask, hasSpans: boolean): unknown {
  const { html } = kit;
  const id = mask(run.id);
  const figure = (title: string, text = '–'): unknown =>
    html`<span class="clip muted number"><span class="spoken">${title} </span>${text}</span>`;
  return html`${mark(kit, run, checkbox)}<span class="clip">${excerpt(mask(run.name))}</span>
    <span class="clip muted code" title=${id}>${id.slice(-SHORT_ID)}</span>
    <span class="clip muted">${startOf(run) ?? '–'}</span>
    <span class="clip muted">${run.hasError ? 'has errors' : isClean(run) ? 'no errors' : 'unknown'}</span>
    ${figure('Duration', durationOf(run))}${hasSpans ? figure('Spans', run.spans === undefined ? undefined : formatInteger(run.spans)) : ''}`;
}

export function compactRow(kit: Kit, run: RunSummary, checkbox: unknown, mask: Mask): unknown {
  const { html } = kit;
  const name = excerpt(mask(run.name));
  const facts = [startOf(run), durationOf(run)].filter(Boolean);
  return html`${mark(kit, run, checkbox)}<span class="name"
      ><span class="clip" title=${[name, ...facts, mask(run.id)].join('\n')}>${name}</span>
      <span class="spoken">${run.hasError ? 'has errors' : ''}</span></span
    >
    <p class="facts">${facts.map((text) => html`<span>${text}</span>`)}</p>`;
}
