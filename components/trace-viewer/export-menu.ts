import { html, nothing, type TemplateResult } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { Download } from 'lucide';
import type { EventKey } from '../../src/model/events.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import { SYSTEM_PROMPT_KEY } from '../../src/view/labels.ts';
import { plural } from '../../src/view/quantities.ts';
import { selectedRange, type ViewState } from '../../src/view/view-state.ts';
import { actionButton } from '../internal/action-button.ts';
import {
  canDrawSvg,
  copyExport,
  copyMarkdown,
  copyMermaid,
  downloadExport,
  downloadSvg,
  type Export,
} from '../internal/exports.ts';
import { icon } from '../internal/icons.ts';
import type { TraceStore } from '../internal/store.ts';

type Exporters = Parameters<Export>[0];

/** A popover lies above the page, so it is put under its button by hand. */
function placeMenu({ target }: Event): void {
  const menu = target as HTMLElement;
  const button = menu.previousElementSibling?.getBoundingClientRect();
  if (button === undefined) return;
  menu.style.setProperty('--top', `${button.bottom + scrollY + 4}px`);
  menu.style.setProperty('--left', `${button.right + scrollX}px`);
}

/** The keys of a selection of several events. The system prompt goes with the first event. */
function rangeOf(view: ViewState, run: Run): readonly EventKey[] | undefined {
  const keys = selectedRange(view, run);
  return keys?.[0] === SYSTEM_PROMPT_KEY ? keys.slice(1) : keys;
}

export function renderExportMenu(run: Run, trace: Trace, { view, isIncomplete }: TraceStore): TemplateResult {
  const range = rangeOf(view, run);
  const rangeOnly = createRef<HTMLInputElement>();
  const part = ({ sliceRun }: Exporters): Run =>
    range && rangeOnly.value?.checked ? sliceRun(run, range[0] ?? 0, range.at(-1) ?? 0, { only: range }) : run;
  const isAllRuns = trace.runs.length > 1 && !range;
  const all = (exporters: Exporters): Trace => (range ? exporters.traceOfRuns(trace, [part(exporters)]) : trace);
  const copy = (label: string, make: Export): unknown => actionButton(copyExport(label, make, label));
  const download = (kind: string, ending: string, type: string, make: Export): unknown => {
    const label = `Download ${isAllRuns ? 'all runs ' : ''}as ${kind}`;
    return actionButton(downloadExport(label, `trace.${ending}`, type, make));
  };
  return html`<button class="outlined export" aria-label="Export" popovertarget="export" ?disabled=${isIncomplete}>
      ${icon(Download)}<span class="word">Export</span>
    </button>
    <div
      id="export"
      class="menu"
      popover
      role="group"
      aria-label="Export"
      ?inert=${isIncomplete}
      @beforetoggle=${placeMenu}
    >
      ${range ? html`<label><input type="checkbox" checked ${ref(rangeOnly)} />Only the range of ${plural(range.length, 'event')}</label>` : nothing}
      ${actionButton(copyMermaid(part))}${actionButton(copyMarkdown(part))}
      ${copy('Copy as text', (exporters) => exporters.toText(part(exporters)))}
      ${copy('Copy as pull-request summary', (exporters) => exporters.toPullRequest(part(exporters)))}
      ${download(isAllRuns ? 'HTML' : 'HTML report', 'html', 'text/html', (exporters) => exporters.toHtml(all(exporters)))}
      ${canDrawSvg() ? actionButton(downloadSvg(part)) : nothing}
      ${download('JSON', 'json', 'application/json', (exporters) => exporters.toJson(all(exporters)))}
      <p>Credentials are masked.</p>
    </div>`;
}
