import { html, nothing, type TemplateResult } from 'lit';
import { ChevronRight } from 'lucide';
import { isObject } from '../../src/json/values.ts';
import { subjectOf } from '../../src/model/call-subject.ts';
import type { FileChangeEvent, SpanEvent, ToolCallEvent, ToolResultEvent, TraceEvent } from '../../src/model/events.ts';
import type { DiffLine } from '../../src/view/edits.ts';
import { payloads } from '../internal/content/payloads.ts';
import { excerpt, labelOf, preview, titleOf } from '../../src/view/labels.ts';
import { formatDuration, plural } from '../../src/view/quantities.ts';
import { renderParts } from '../internal/content/parts.ts';
import { failureBadge } from '../internal/failure-badge.ts';
import { findingBadge } from '../internal/finding-marks.ts';
import type { RunFindings } from '../internal/findings-controller.ts';
import { icon } from '../internal/icons.ts';
import type { Lens } from '../internal/lens.ts';
import { badge, markOf, unansweredBadge } from '../internal/marks.ts';
import type { Reading } from './reading.ts';

/** What fits in a card's title need not be repeated under it. */
const TITLE_LENGTH = 70;

export interface EntryContext {
  lens: Lens;
  findings: RunFindings | undefined;
  reading: Reading;
  /** For an entry with others nested under it. */
  nested?: { count: number; isOpen: boolean; toggle: () => void; last: TraceEvent | undefined };
}

function diffSize(lines: DiffLine[] | undefined): unknown {
  if (lines === undefined) return nothing;
  const count = (wanted: string): number => lines.filter(({ type }) => type === wanted).length;
  return html`<span class="figure"
    ><span class="toned success">+${count('added')}</span> <span class="toned error">−${count('removed')}</span></span
  >`;
}

function card(
  event: TraceEvent,
  outcome: TraceEvent | undefined,
  label: string,
  tags: unknown,
  blocks: unknown[],
  { nested, findings }: EntryContext,
): TemplateResult {
  const { shapes, tone } = markOf(outcome?.isError ? outcome : event);
  const fold =
    nested &&
    html`<button class="fold" aria-expanded=${nested.isOpen} @click=${nested.toggle}>
      ${icon(ChevronRight)}${plural(nested.count, event.kind === 'span' ? 'span' : 'sub-agent step')}
    </button>`;
  return html`<div class="card ${tone}">
    <div class="title">
      <span class="mark toned">${icon(shapes)}</span><b class="clip">${titleOf(event)}</b
      ><span class="clip grow code" title=${label}>${label}</span>
      ${findingBadge(findings && [event, outcome].flatMap((each) => (each ? findings.at(each.key) : [])))}${tags}${failureBadge(outcome)}
      ${!event.duration ? nothing : html`<span class="figure">${formatDuration(event.duration)}</span>`}
    </div>
    ${blocks.map((block) => (block === undefined ? nothing : block))}${fold}
  </div>`;
}

export function valueBlock(id: string, value: unknown, reading: Reading, classes = ''): TemplateResult {
  return html`<div class="block ${classes}">${reading.value(id, value)}</div>`;
}

function argumentsBlock(
  call: ToolCallEvent,
  label: string,
  edit: DiffLine[] | undefined,
  reading: Reading,
): TemplateResult | undefined {
  const id = `${call.key}:input`;
  if (edit !== undefined) return html`<div class="block flush">${reading.diff(id, edit)}</div>`;
  const { args } = call;
  const subject = subjectOf(args);
  if (reading.exact) return valueBlock(id, args, reading);
  if (subject?.kind === 'command') {
    return subject.text === label && label.length <= TITLE_LENGTH
      ? undefined
      : html`<div class="block">${reading.code(id, subject.text, 'bash')}</div>`;
  }
  const titleSaysAll =
    label.length <= TITLE_LENGTH &&
    !label.includes('…') &&
    (subject === undefined || (isObject(args) && Object.keys(args).length === 1));
  if (titleSaysAll) return undefined;
  if (!isObject(args)) return valueBlock(id, args, reading);
  // Code or a letter is hard to read as a JSON string, so it gets lines of its own under the other arguments.
  const [name, text] = Object.entries(args).find(([, each]) => typeof each === 'string' && each.includes('\n')) ?? [];
  const line = preview(name === undefined ? args : { ...args, [name]: undefined });
  if (line.length > 2 * TITLE_LENGTH || line.includes('…')) return valueBlock(id, args, reading);
  return html`<div class="block">
    ${name === undefined ? reading.code(id, line, 'js') : [reading.code(`${id}:rest`, `${line && `${line}, `}${excerpt(name)}:`, 'js'), reading.value(id, text)]}
  </div>`;
}

function resultBlock(id: string, { text, parts, isError, note }: ToolResultEvent, reading: Reading): TemplateResult {
  const classes = isError ? 'failure' : 'outcome';
  const words =
    text.trim() === ''
      ? parts
        ? nothing
        : html`<div class="block muted">
            ${note === undefined ? 'Empty result' : `Empty result (${excerpt(note)})`}
          </div>`
      : valueBlock(id, text, reading, classes);
  return html`${words}${parts && html`<div class="block">${renderParts(parts)}</div>`}`;
}

export function callCard(call: ToolCallEvent, context: EntryContext): TemplateResult {
  const { lens, reading, nested } = context;
  const result = lens.at(call.result) as ToolResultEvent | undefined;
  const edit = reading.exact ? undefined : payloads.module?.editOf(call.args);
  const label =
    typeof call.args === 'string' && edit !== undefined
      ? excerpt(edit.find(({ type }) => type === 'heading')?.text ?? '')
      : labelOf(call);
  // An open sub-agent shows its own prompt and answer just below.
  const args = nested && !reading.exact ? undefined : argumentsBlock(call, label, edit, reading);
  const repeatsLast =
    nested?.isOpen && nested.last?.kind === 'message' && nested.last.text.trim() === result?.text.trim();
  const blocks = [args, repeatsLast ? undefined : result && resultBlock(`${call.key}:output`, result, reading)];
  // Arguments that are listed in full just below need no preview.
  const title =
    args !== undefined && edit === undefined && isObject(call.args) && subjectOf(call.args)?.kind !== 'path'
      ? ''
      : label;
  return card(call, result, title, [diffSize(edit), result ? nothing : unansweredBadge(lens.run)], blocks, context);
}

export function loneResultCard(result: ToolResultEvent, context: EntryContext): TemplateResult {
  return card(
    result,
    result,
    '',
    badge('warning', 'no call'),
    [resultBlock(`${result.key}:output`, result, context.reading)],
    context,
  );
}

export function spanCard(span: SpanEvent, context: EntryContext): TemplateResult {
  const { key, input, output, error, service = '' } = span;
  const block = (name: string, value: unknown, classes?: string): unknown =>
    value === undefined || value === null || value === ''
      ? undefined
      : valueBlock(`${key}:${name}`, value, context.reading, classes);
  const label = labelOf(span);
  const fits = label.length <= TITLE_LENGTH && !label.includes('…');
  const blocks = [
    fits ? undefined : block('input', input),
    block('output', output, 'outcome'),
    block('error', error, 'failure'),
  ];
  return card(
    span,
    span,
    label || excerpt(service),
    span.unfinished ? badge('warning', 'unfinished') : nothing,
    blocks,
    context,
  );
}

export function fileCard(change: FileChangeEvent, context: EntryContext): TemplateResult {
  const lines = payloads.module?.changeOf(change) ?? [];
  const block =
    lines.length === 0
      ? undefined
      : html`<div class="block flush">${context.reading.diff(`${change.key}:input`, lines)}</div>`;
  return card(
    change,
    undefined,
    labelOf(change),
    lines.some(({ type }) => type !== 'same') ? diffSize(lines) : nothing,
    [block],
    context,
  );
}

export function plainCard(event: TraceEvent, value: unknown, context: EntryContext): TemplateResult {
  return card(event, event, '', nothing, [valueBlock(`${event.key}:output`, value, context.reading)], context);
}
