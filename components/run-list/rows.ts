import { html, nothing, type TemplateResult } from 'lit';
import type { Run } from '../../src/model/trace.ts';
import { excerpt, runTitle } from '../../src/view/labels.ts';
import { formatMoment } from '../../src/view/format-moment.ts';
import { formatCount, formatDuration, formatInteger, plural } from '../../src/view/quantities.ts';
import { attemptCount } from '../../src/view/run-facts.ts';
import type { RunSortKey } from '../../src/view/run-order.ts';
import { standingLabel, standingOf } from '../../src/view/standing.ts';
import { icon } from '../internal/icons.ts';
import { factLine } from '../internal/marks.ts';
import { STATUS_ICONS } from '../internal/status-marks.ts';

export interface Column {
  key: RunSortKey;
  title: string;
  isNumber?: boolean;
  /** A track of the table's grid. */
  width: string;
  /** For a fact that a log may lack. */
  has?: (run: Run) => unknown;
  text: (run: Run) => string | undefined;
}

export const COLUMNS: readonly Column[] = [
  { key: 'name', title: 'Run', width: 'minmax(0, 4fr)', text: runTitle },
  { key: 'status', title: 'Status', width: '6.5em', text: standingLabel },
  {
    key: 'model',
    title: 'Model',
    width: 'minmax(0, 1.6fr)',
    has: (run) => run.model,
    text: (run) => run.model && excerpt(run.model),
  },
  {
    key: 'attempts',
    title: 'Attempts',
    isNumber: true,
    width: '5.5em',
    text: (run) => formatInteger(attemptCount(run)),
  },
  {
    key: 'duration',
    title: 'Duration',
    isNumber: true,
    width: '5.5em',
    has: (run) => run.duration !== undefined,
    text: (run) => (run.duration === undefined ? undefined : formatDuration(run.duration)),
  },
  {
    key: 'tokens',
    title: 'Tokens',
    isNumber: true,
    width: '4.5em',
    has: (run) => run.usage,
    text: (run) => run.usage && formatCount(run.usage.total),
  },
];

/** Leaves out those that would be empty in every row. */
export function columnsFor(runs: readonly Run[]): Column[] {
  return COLUMNS.filter(({ has }) => has === undefined || runs.some(has));
}

/** What a row has besides the run's own facts. */
export interface Extras {
  checkbox: unknown;
  badges: unknown;
}

function statusIcon(run: Run, checkbox: unknown): TemplateResult {
  const status = standingOf(run);
  return html`<span class="status toned ${status}">${checkbox}${icon(STATUS_ICONS[status])}</span>`;
}

export function tableRow(run: Run, { checkbox, badges }: Extras, columns: readonly Column[]): unknown {
  const status = standingOf(run);
  const cells = columns.map(({ key, title, isNumber, text }) => {
    if (key === 'name') return html`<span class="name"><span class="clip">${text(run)}</span>${badges}</span>`;
    const tone = key === 'status' && (status === 'error' || status === 'warning') ? `${status} toned` : 'muted';
    return html`<span class="clip ${tone} ${isNumber ? 'number' : ''}"
      >${isNumber ? html`<span class="spoken">${title} </span>` : nothing}${text(run) ?? '–'}</span
    >`;
  });
  return [statusIcon(run, checkbox), cells];
}

export function compactRow(run: Run, { checkbox, badges }: Extras): unknown {
  const attempts = attemptCount(run);
  const isFine = standingOf(run) === 'success';
  const facts = [
    !isFine && standingLabel(run),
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
    ${isFine ? html`<span class="spoken">${standingLabel(run)}</span>` : nothing}${factLine(facts.map((text) => ({ text })))}`;
}
