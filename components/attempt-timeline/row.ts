import { html, nothing, type TemplateResult } from 'lit';
import { ArrowDown, Check, CircleDot, RotateCw, X, type IconNode } from 'lucide';
import type { TraceEvent } from '../../src/model/events.ts';
import type { Attempt, Run } from '../../src/model/trace.ts';
import { outcomeOf, type Outcome } from '../../src/view/attempt-groups.ts';
import { isWholeRun, type AttemptRow } from '../../src/view/attempt-rows.ts';
import { clockOf, excerpt, labelOf, titleOf } from '../../src/view/labels.ts';
import { formatDuration, formatInteger, plural } from '../../src/view/quantities.ts';
import { findingBadge } from '../internal/finding-marks.ts';
import type { FindingsController } from '../internal/findings-controller.ts';
import { icon } from '../internal/icons.ts';
import type { Lens } from '../internal/lens.ts';
import { badge, markOf, type Tone } from '../internal/marks.ts';
import { statusBadge } from '../internal/status-marks.ts';
import type { Row } from '../internal/list/row-list.ts';

const OUTCOME_BADGES: Record<Outcome, [Tone, string, IconNode] | undefined> = {
  passed: undefined,
  recovered: ['success', 'recovered', RotateCw],
  unrecovered: ['error', 'not recovered', X],
  fatal: ['error', 'fatal', X],
  open: ['running', 'no outcome yet', CircleDot],
};

function renderGroup(lens: Lens, first: Attempt, attempts: Attempt[]): TemplateResult {
  if (isWholeRun(first)) return html`<b class="clip muted">Nothing failed or was tried again</b>`;
  const mark = OUTCOME_BADGES[outcomeOf(lens.run, attempts)];
  const account = attempts.length > 1 ? `${plural(attempts.length, 'attempt')}, inferred` : 'not tried again';
  return html`<b class="clip">${excerpt(lens.mask(first.subject)) || 'Unnamed tool'}</b>${mark && badge(...mark)}
    <span class="clip muted">${account}</span>`;
}

function attemptBadge(lens: Lens, attempt: Attempt): TemplateResult {
  const { run } = lens;
  if (isWholeRun(attempt)) return statusBadge(run);
  if (attempt.status === 'success') return badge('success', 'passed', Check);
  if (attempt.status === 'running')
    return run.status === 'running' ? badge('running', 'running', CircleDot) : badge('warning', 'no result');
  const failure = lens.at(attempt.failure);
  return badge('error', excerpt((failure?.kind === 'step' ? failure.category : undefined) ?? 'failed'), X);
}

function renderAttempt(lens: Lens, attempt: Attempt): TemplateResult {
  const { duration } = isWholeRun(attempt) ? lens.run : attempt;
  return html`<b>Attempt ${formatInteger(attempt.number)}</b>${attemptBadge(lens, attempt)}<span class="grow"></span>
    <span class="figure">${duration === undefined ? '' : formatDuration(duration)}</span>`;
}

function renderEvent(run: Run, event: TraceEvent, attempt: Attempt | undefined, flag: unknown): TemplateResult {
  const { shapes, tone } = markOf(event);
  const isRepair = attempt?.inferred === true && attempt.repair === event.key;
  const title = isRepair
    ? 'Repair'
    : event.kind === 'tool_result'
      ? event.isError
        ? 'Error'
        : attempt?.inferred
          ? 'Result'
          : `${titleOf(event)} result`
      : titleOf(event);
  const label = event.kind === 'span' && event.error ? excerpt(event.error) : labelOf(event);
  const isCode =
    event.kind === 'tool_call' || event.kind === 'tool_result' || (event.kind === 'step' && event.phase === 'response');
  const ending = attempt === undefined && event.kind === 'step' && event.phase === 'end';
  const recovered = ending && !event.isError && run.errors.length > 0;
  return html`<span class="mark toned ${tone}">${icon(isRepair ? RotateCw : shapes)}</span>
    <span class="label clip" title=${label}
      ><span class="title ${tone === 'error' || tone === 'success' ? `toned ${tone}` : ''}">${title}</span>
      <span class="muted ${isCode ? 'code' : ''}">${label}</span></span
    >
    ${ending && event.isError ? badge('error', 'fatal') : recovered ? badge('neutral', plural(run.errors.length, 'recovered error')) : nothing}
    ${flag}<span class="figure time">${clockOf(run, event)}</span>`;
}

export function timelineRow(
  row: Exclude<AttemptRow, { type: 'changes' }>,
  lens: Lens,
  findings: ReturnType<FindingsController['of']>,
): Row {
  switch (row.type) {
    case 'group':
      return { classes: 'group', content: renderGroup(lens, row.attempt, row.group) };
    case 'attempt':
      return { classes: 'attempt card', content: renderAttempt(lens, row.attempt) };
    case 'wait': {
      const { wait } = row.attempt;
      const text = wait ? `waited ${formatDuration(wait)}` : wait === 0 ? 'tried again at once' : 'tried again';
      return {
        classes: 'wait',
        content: html`${icon(ArrowDown)}<span class="said">${text}</span
          ><span class="brief" aria-hidden="true">${wait ? formatDuration(wait) : ''}</span>`,
      };
    }
    case 'event': {
      const { event, attempt } = row;
      const content = renderEvent(lens.run, lens.glimpse(event), attempt, findingBadge(findings?.at(event.key)));
      return { classes: attempt === undefined ? 'event' : 'event card', content };
    }
  }
}
