import { html, nothing } from 'lit';
import { ChevronRight } from 'lucide';
import type { SpanEvent, TraceEvent } from '../../src/model/events.ts';
import type { Range } from '../../src/view/axis.ts';
import { excerpt, labelOf, preview, spanTitle, titleOf, toolTitle } from '../../src/view/labels.ts';
import { formatCount, formatDuration, formatInteger, plural } from '../../src/view/quantities.ts';
import type { WaterfallTiming } from '../../src/view/waterfall-timing.ts';
import type { Waterfall, WaterfallNode } from '../../src/view/waterfall.ts';
import { findingBadge } from '../internal/finding-marks.ts';
import type { RunFindings } from '../internal/findings-controller.ts';
import { icon } from '../internal/icons.ts';
import type { Lens } from '../internal/lens.ts';
import type { Row } from '../internal/list/row-list.ts';
import { badge, markOf } from '../internal/marks.ts';
import { spanFlags } from '../internal/span-flags.ts';

export interface RowContext {
  waterfall: Waterfall;
  timing: WaterfallTiming;
  lens: Lens;
  findings: RunFindings | undefined;
  range: Range;
  /** Deeper rows give their depth as a number. */
  maxIndent: number;
  showsCritical: boolean;
  isOpen: (place: number) => boolean | undefined;
  toggle: (place: number) => void;
}

/** What a span's name leaves out: its model, its arguments, or the service where that changes. */
function spanDetail(span: SpanEvent, parent: TraceEvent | undefined): string {
  const { model, name, type, service } = span;
  if (model !== undefined) return name.includes(model.replace(/-[\d-]{8,}$/, '')) ? '' : excerpt(model);
  if (type === 'function') return labelOf(span);
  return parent?.kind === 'span' && parent.service === service ? '' : excerpt(service ?? '');
}

function nameOf({ event, parent, descendants }: WaterfallNode, lens: Lens): [name: string, detail: string] {
  if (event.kind === 'span') return [spanTitle(event), spanDetail(event, parent)];
  if (event.kind === 'step' && descendants > 0 && event.attempt !== undefined)
    return [`Attempt ${formatInteger(event.attempt)}`, ''];
  return [event.kind === 'tool_call' ? toolTitle(event.name) : titleOf(event), lens.labelOf(event)];
}

function renderFlags({ event, parent }: WaterfallNode): unknown {
  return spanFlags(event, parent).map(
    ({ shapes, meaning }) =>
      html`<span class="mark toned warning" title=${meaning}
        >${icon(shapes)}<span class="spoken">${meaning}</span></span
      >`,
  );
}

/** The bar's ends as percentages, cut just outside the track so that no zoom makes it huge. */
function barVars({ start, end }: WaterfallNode, { from, to }: Range): Row['vars'] {
  const percent = (value: number): number => Math.max(-5, Math.min(105, (100 * (value - from)) / (to - from)));
  return Number.isNaN(start) ? {} : { start: `${percent(start)}%`, length: `${percent(end) - percent(start)}%` };
}

/** A node masked and, in a replay, as far as it has got. What it will come to in time and tokens is not known yet. */
function seenNode(node: WaterfallNode, { lens, waterfall }: RowContext): WaterfallNode & { isUnderWay: boolean } {
  const seen = { ...node, event: lens.glimpse(node.event), parent: node.parent && lens.glimpse(node.parent) };
  const now = waterfall.isTimed ? lens.time : undefined;
  const isUnderWay = lens.isReplaying && node.lasts && (!lens.hasEnded(node.event.key) || node.end > (now ?? Infinity));
  if (!isUnderWay) return { ...seen, isUnderWay };
  return { ...seen, isUnderWay, end: Math.max(node.start, now ?? node.end), tokens: 0, errorsBelow: 0 };
}

export function waterfallRow(context: RowContext, place: number): Row | undefined {
  const { waterfall, timing, maxIndent, lens, findings } = context;
  const whole = waterfall.node(place);
  if (whole === undefined) return undefined;
  const node = seenNode(whole, context);
  const { event, depth, descendants, start, end, lasts, tokens, errorsBelow } = node;
  const outcome = waterfall.outcomeOf(event);
  const { shapes, tone } = markOf(outcome.isError ? outcome : event);
  const [name, detail] = nameOf(node, lens);
  const result = event.kind === 'span' && event.type === 'function' ? preview(event.output, 1) : '';
  const open = context.isOpen(place);
  const isUnfinished =
    node.isUnderWay ||
    (event.kind === 'span' ? event.unfinished === true : event.kind === 'tool_call' && event.result === undefined);
  const hasLength = waterfall.isTimed && lasts && !isUnfinished && !Number.isNaN(start);
  const selfTime = hasLength ? timing.selfTime(place) : NaN;
  const isCritical = context.showsCritical && timing.isCritical(place);
  const onToggle = (click: Event): void => {
    click.preventDefault();
    context.toggle(place);
  };
  const figure = (kind: string, title: string, text: string | false): unknown =>
    html`<span class="figure ${kind}"
      >${text === false ? nothing : html`<span class="spoken">${title} </span>${text}`}</span
    >`;

  const content = html`<span class="name" title="${titleOf(event)} ${detail}${result && ` → ${result}`}">
      <span class="twist mark" @click=${open === undefined ? nothing : onToggle}
        >${open === undefined ? nothing : icon(ChevronRight)}</span
      >
      ${depth > maxIndent ? html`<span class="depth muted" title="Level">L${formatInteger(depth + 1)}</span>` : nothing}
      <span class="mark toned">${icon(shapes)}</span>
      <span class="clip muted"
        ><b>${outcome.isError ? html`<span class="spoken">Error, </span>` : nothing}${name}</b> ${detail}</span
      >
      ${result && html`<span class="clip result">→ ${result}</span>`}
      ${node.isUnderWay ? nothing : renderFlags(node)}${findingBadge(findings && [event, outcome].flatMap(({ key }) => findings.at(key)), true)}
      ${open === false ? badge('neutral', `+${formatCount(descendants)}`) : nothing}
      ${open === false && errorsBelow > 0 ? badge('error', plural(errorsBelow, 'error')) : nothing}
      ${isCritical ? html`<span class="spoken">On the critical path.</span>` : nothing}
    </span>
    <span class="track">${Number.isNaN(start) ? nothing : html`<i class=${lasts ? 'bar' : 'bar moment'}></i>`}</span>
    ${figure('duration', 'Duration', hasLength && formatDuration(event.kind === 'span' ? (event.duration ?? 0) : end - start))}
    ${figure('self', 'Self time', !Number.isNaN(selfTime) && formatDuration(selfTime))}
    ${figure('tokens', 'Tokens', tokens > 0 && formatCount(tokens))}`;
  const classes = [tone, descendants > 0 && 'parent', isUnfinished && 'unfinished', isCritical && 'critical'];
  const vars = { indent: Math.min(depth, maxIndent), ...barVars(node, context.range) };
  return { content, classes: classes.filter(Boolean).join(' '), vars, level: depth + 1, expanded: open };
}
