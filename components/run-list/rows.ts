import { html, nothing, type TemplateResult } from 'lit';
import type { Run } from '../../src/model/trace.ts';
import { excerpt, runTitle } from '../../src/view/labels.ts';
import { formatCount, formatDuration, formatInteger, formatMoment, plural } from '../../src/view/quantities.ts';
import { attemptCount, statusLabel } from '../../src/view/run-facts.ts';
import type { RunSortKey } from '../../src/view/run-order.ts';
import { icon } from '../internal/icons.ts';
import { factLine, STATUS_ICONS } from '../internal/marks.ts';

interface Column {
  key: RunSortKey;
  title: string;
  isNumber?: boolean;
  text: (run: Run) => string | undefined;
}

export const COLUMNS: readonly Column[] = [
  { key: 'name', title: 'Run', text: runTitle },
  { key: 'status', title: 'Status', text: statusLabel },
  { key: 'model', title: 'Model', text: (run) => run.model && excerpt(run.model) },
  { key: 'attempts', title: 'Attempts', isNumber: true, text: (run) => formatInteger(attemptCount(run)) },
  {
    key: 'duration',
    title: 'Duration',
    isNumber: true,
    text: (run) => (run.duration === undefined ? undefined : formatDuration(run.duration)),
  },
  { key: 'tokens', title: 'Tokens', isNumber: true, text: (run) => run.usage && formatCount(run.usage.total) },
];

/** What a row has besides the run's own facts. */
export interface Extras {
  checkbox: unknown;
  badges: unknown;
}

function statusIcon({ status }: Run, checkbox: unknown): TemplateResult {
  return html`<span class="status toned ${status}">${checkbox}${icon(STATUS_ICONS[status])}</span>`;
}

export function tableRow(run: Run, { checkbox, badges }: Extras): unknown {
  const cells = COLUMNS.map(({ key, title, isNumber, text }) => {
    if (key === 'name') return html`<span class="name"><span class="clip">${text(run)}</span>${badges}</span>`;
    const tone = key === 'status' && run.status === 'error' ? 'error toned' : 'muted';
    return html`<span class="clip ${tone} ${isNumber ? 'number' : ''}"
      >${isNumber ? html`<span class="spoken">${title} </span>` : nothing}${text(run) ?? '–'}</span
    >`;
  });
  return [statusIcon(run, checkbox), cells];
}

export function compactRow(run: Run, { checkbox, badges }: Extras): unknown {
  const attempts = attemptCount(run);
  const facts = [
    run.status !== 'success' && statusLabel(run),
    // Runs of one task have the same name, and differ in when they began.
    formatMoment(run.origin),
    run.duration !== undefined && formatDuration(run.duration),
    attempts > 1 || run.attempts.length > 0 ? plural(attempts, 'attempt') : plural(run.events.length, 'event'),
    run.usage !== undefined && `${formatCount(run.usage.total)} tokens`,
    run.model !== undefined && excerpt(run.model),
  ].filter((fact): fact is string => Boolean(fact));
  const name = runTitle(run);
  return html`${statusIcon(run, checkbox)}<span class="name"
      ><span class="clip" title=${[name, ...facts].join('\n')}>${name}</span>${badges}</span
    >
    ${run.status === 'success' ? html`<span class="spoken">${statusLabel(run)}</span>` : nothing}${factLine(facts.map((text) => ({ text })))}`;
}
