import { parseEmbeddedJson } from '../../json/parse.ts';
import { textOf } from '../../json/stringify.ts';
import { isList, isObject, without } from '../../json/values.ts';
import type { SpanEvent, StepEvent, TraceEvent } from '../../model/events.ts';
import { plainText } from '../../view/plain-text.ts';
import { isContainer } from './fingerprints.ts';
import type { Step } from './steps.ts';
import type { Tolerance } from './volatile.ts';

export type FieldName =
  'prompt' | 'arguments' | 'output' | 'error' | 'text' | 'change' | 'attachments' | 'state' | 'attributes' | 'data';

/** One thing that a step says, named alike in every format. */
export interface Field {
  name: FieldName;
  /** A text, or a container. */
  value: unknown;
  /** What the container was parsed from. */
  source?: string;
  tolerance: Tolerance;
}

/** One format keeps as JSON text what another has parsed, and colours and outer blanks are not content. */
function field(name: FieldName, given: unknown, tolerance: Tolerance): Field | undefined {
  if (isContainer(given)) return { name, value: given, tolerance };
  const text = plainText(textOf(given)).trim();
  const parsed = parseEmbeddedJson(text);
  if (parsed !== undefined) return { name, value: parsed, source: text, tolerance };
  return text === '' ? undefined : { name, value: text, tolerance };
}

function failure(text: string | undefined): Field | undefined {
  return field('error', text, 'observed') ?? field('error', 'failed', 'observed');
}

/** A function that takes one object is called as a tool is. */
function spanInput({ type, input }: SpanEvent): [args: unknown, state?: unknown] {
  if (type !== 'function' || !isObject(input) || !isList(input.arguments)) return [input];
  const list = input.arguments;
  return [list.length === 1 && isObject(list[0]) ? list[0] : list, without(input, ['arguments'])];
}

function spanFields(span: SpanEvent, isAlike: boolean): (Field | undefined)[] {
  const [input, state] = spanInput(span);
  return [
    field(span.type === 'model' ? 'prompt' : 'arguments', input, 'said'),
    field('output', span.output, 'observed'),
    span.isError ? failure(span.error) : undefined,
    ...(isAlike ? [field('state', state, 'observed'), field('attributes', span.attributes ?? {}, 'bookkeeping')] : []),
  ];
}

function stepFields({ phase, text, data, isError, category }: StepEvent, isAlike: boolean): (Field | undefined)[] {
  if (isError) return [failure([category, text].filter(Boolean).join(': '))];
  if (phase === 'request')
    return [isAlike ? field('prompt', data ?? text, 'bookkeeping') : field('prompt', text, 'said')];
  if (phase === 'response') return [field('output', text, 'said')];
  // The words of a step are drawn from its data.
  return [text === '' && isAlike ? field('data', data, 'bookkeeping') : field('text', text, 'observed')];
}

function ownFields(event: TraceEvent, isAlike: boolean): (Field | undefined)[] {
  switch (event.kind) {
    case 'message':
      return [
        field(
          event.role === 'assistant' ? 'output' : 'prompt',
          event.text,
          event.role === 'system' ? 'observed' : 'said',
        ),
      ];
    case 'reasoning':
      return [field('text', event.text, 'said')];
    case 'tool_call':
      return [field('arguments', event.args ?? {}, 'said') ?? field('arguments', {}, 'said')];
    case 'tool_result':
    case 'output':
      return [event.isError ? failure(event.text) : field('output', event.text, 'observed')];
    case 'span':
      return spanFields(event, isAlike);
    case 'step':
      return stepFields(event, isAlike);
    case 'file_change':
      return [field('change', event.change, 'exact'), field('text', event.diff ?? event.content, 'said')];
    case 'unknown':
      return [field('data', event.value, 'bookkeeping')];
  }
}

/** The first is what a step is about: a call's arguments come before its outcome. */
export function fieldsOf({ event, result }: Step, isAlike: boolean): Field[] {
  const parts = [...(event.parts ?? []), ...(result?.parts ?? [])];
  return [
    ...ownFields(event, isAlike),
    ...(result === undefined ? [] : ownFields(result, isAlike)),
    parts.length > 0 ? field('attachments', parts, 'bookkeeping') : undefined,
  ].filter((each) => each !== undefined);
}

/** Steps of one shape can be each other's change. A span is a call, and a runtime's request is a prompt. */
export function shapeOf(event: TraceEvent): string {
  switch (event.kind) {
    case 'message':
      return event.role;
    case 'tool_call':
    case 'span':
      return `call ${event.name}`;
    case 'tool_result':
      return `result ${event.name}`;
    case 'step':
      if (event.phase === 'request' || event.phase === 'response')
        return event.phase === 'request' ? 'user' : 'assistant';
      return `step ${event.phase ?? event.type}`;
    case 'output':
      return event.stream;
    case 'file_change':
      return `file ${event.path}`;
    case 'unknown':
      return `unknown ${event.label}`;
    case 'reasoning':
      return event.kind;
  }
}

export function exactly(fields: Field[]): Field[] {
  return fields.map((each) => ({ ...each, tolerance: 'exact' }));
}
