import { html, nothing } from 'lit';
import type { TraceEvent } from '../../src/model/events.ts';
import type { Run } from '../../src/model/trace.ts';
import { isReply, isReturn } from '../../src/view/dialogue.ts';
import { clockOf, excerpt, preview, titleOf, toolTitle } from '../../src/view/labels.ts';
import { formatDuration } from '../../src/view/quantities.ts';
import type { Sequence, SequenceRow } from '../../src/view/sequence.ts';
import { cssVars } from '../internal/css-vars.ts';
import { findingBadge } from '../internal/finding-marks.ts';
import type { RunFindings } from '../internal/findings-controller.ts';
import { icon } from '../internal/icons.ts';
import type { Lens } from '../internal/lens.ts';
import { badge, markOf, unansweredBadge } from '../internal/marks.ts';
import type { Row } from '../internal/list/row-list.ts';

/** The bars that show a call at work, from its arrow down to its result's. */
function renderActivity({ busyAbove, busyBelow }: SequenceRow, sequence: Sequence): unknown {
  if ((busyAbove | busyBelow) === 0) return nothing;
  return sequence.lanes.map(({ kind }, lane) => {
    const above = (busyAbove >> lane) & 1;
    const below = (busyBelow >> lane) & 1;
    if (!above && !below) return nothing;
    return html`<i class="busy ${kind} ${above ? '' : 'opens'} ${below ? '' : 'closes'}" ${cssVars({ at: lane })}></i>`;
  });
}

/** Says whose row it is, where its lane is far away or shared. */
function prefixOf(event: TraceEvent, within: string | undefined): string {
  if (event.kind === 'span') return isReturn(event) ? '' : titleOf(event);
  if (event.kind === 'step' || event.kind === 'unknown' || event.kind === 'file_change') return titleOf(event);
  if (event.kind === 'message' && event.role === 'system') return titleOf(event);
  if (event.kind === 'tool_call') return toolTitle(event.name);
  return within === undefined ? '' : toolTitle(within);
}

function renderTags(event: TraceEvent, run: Run, isNote: boolean, batchSize: number | undefined): unknown[] {
  const tags: unknown[] = [];
  if (event.kind === 'tool_call') {
    if (batchSize !== undefined && event.batch === event.key) tags.push(badge('neutral', `${batchSize} in parallel`));
    if ((event.attempt ?? 0) > 1) tags.push(badge('neutral', `attempt ${event.attempt}`));
    if (event.result === undefined) tags.push(unansweredBadge(run));
  } else if (event.kind === 'tool_result') {
    if (event.call === undefined) tags.push(badge('warning', 'no call'));
    const duration = run.events[event.call ?? -1]?.duration;
    if (duration !== undefined && duration >= 1000)
      tags.push(html`<span class="took">${formatDuration(duration)}</span>`);
  }
  if (event.kind === 'span' && (isNote || isReturn(event)) && event.duration !== undefined)
    tags.push(html`<span class="took">${formatDuration(event.duration)}</span>`);
  if (event.kind === 'span' && event.unfinished) tags.push(badge('warning', 'unfinished'));
  if (event.recovered) tags.push(badge('neutral', 'recovered'));
  if (event.note !== undefined && !event.isError) tags.push(badge('neutral', event.note));
  return tags;
}

/** A call within one lane has no return arrow to carry its result. */
function resultOf(event: TraceEvent): string {
  return event.kind === 'span' && event.type === 'function' && event.output !== undefined
    ? ` → ${preview(event.output)}`
    : '';
}

function emptyLabel(event: TraceEvent): string {
  if (event.kind === 'span' && isReturn(event)) return titleOf(event);
  if (event.kind === 'step' || event.kind === 'span') return '';
  if (event.kind === 'tool_result') return (event.isError && event.note) || 'empty result';
  return event.kind === 'tool_call' ? 'no arguments' : event.kind === 'reasoning' ? 'Reasoning' : 'empty';
}

export interface RowContext {
  lens: Lens;
  /** The row with the other half of the selected call or result. */
  partner: number;
  findings: RunFindings | undefined;
}

export function sequenceRow(
  sequence: Sequence,
  index: number,
  { lens, partner, findings }: RowContext,
): Row | undefined {
  const row = sequence.row(index);
  if (row === undefined) return undefined;
  const { from, to } = row;
  const { lanes } = sequence;
  const isNote = from === to;
  const returns = isReturn(row.event);
  const { run } = lens;
  const seen = lens.glimpse(row.event);
  // A span's failure shows where it returns.
  const event = seen.kind === 'span' && !isNote && !returns ? { ...seen, isError: false, recovered: false } : seen;
  const nameOf = (lane: number): string => lens.mask(lanes[lane]?.name ?? '');
  // Bars would run into the gaps that a filter leaves.
  const hasBars = lens.found === undefined;
  // In a loop's box, the box is the mark.
  const marked = returns ? [] : findings?.at(event.key).filter(({ loop }) => loop === undefined || !hasBars);
  const isTool =
    ['tool_call', 'tool_result', 'output', 'file_change'].includes(event.kind) ||
    (event.kind === 'span' && event.type === 'function');
  const mark = markOf(event);
  const laneTone =
    lanes[event.kind === 'message' || event.kind === 'step' || event.kind === 'tool_result' || returns ? from : to]
      ?.kind;
  const tone = isNote || event.isError || mark.tone === 'success' ? mark.tone : laneTone;
  const batch = sequence.placeInBatch(event);
  // A return that is not right under its call says which call it ends.
  const isApart = returns && sequence.partnerOf(index) < index - 1;
  const prefix = isApart ? titleOf(event) : prefixOf(event, row.within && lens.mask(row.within.name));
  const label =
    event.kind === 'span' && (returns || event.isError)
      ? event.isError
        ? excerpt(event.error ?? '')
        : preview(event.output)
      : lens.labelOf(event) + (isNote ? resultOf(event) : '');
  const time = clockOf(run, event);
  const spoken = `${event.isError ? 'Error, ' : ''}${isNote ? titleOf(event) : `${nameOf(from)} to ${nameOf(to)}`}: `;

  const classes = [
    tone,
    event.kind,
    isNote ? 'note' : to < from ? 'leftward' : 'rightward',
    isReply(event) && 'reply',
    hasBars && ((row.busyAbove | row.busyBelow) >> Math.max(from, to)) & 1 && 'meets-bar',
    index === partner && 'partner',
  ];
  const content = html`<span class="time">${time}</span
    >${hasBars ? renderActivity(row, sequence) : nothing}${isNote ? nothing : html`<i class="arrow"></i>`}
    <span class="label" title=${label}>
      <span class="spoken">${spoken}</span>${isNote || event.isError ? icon(mark.shapes) : nothing}
      ${batch && html`<span class="ordinal">${batch.position}</span>`}
      ${prefix ? html`<b class="clip">${prefix}</b>` : nothing}
      <span class="words clip ${label === '' ? 'muted' : isTool ? 'code' : ''}"
        >${label || (isApart ? '' : emptyLabel(event))}</span
      >
      ${renderTags(event, run, isNote, batch?.size)}${findingBadge(marked)}
    </span>`;
  return {
    content,
    classes: classes.filter(Boolean).join(' '),
    vars: { left: Math.min(from, to), span: Math.abs(to - from) },
  };
}
