import { isList, isObject } from '../json/values.ts';
import { subjectOf } from '../model/call-subject.ts';
import type { MessageEvent, SpanEvent, StepEvent, TraceEvent } from '../model/events.ts';
import type { Conversation, Run } from '../model/trace.ts';
import { binaryIn, describeBinary, describePart, elideBinary } from './binary.ts';
import { errorGist } from './error-gist.ts';
import { withoutErased } from './overwritten.ts';
import { oneLine, shorten } from './plain-text.ts';
import { formatClock, formatDuration } from './quantities.ts';

/** More than any row can show, and little enough that a label of a huge text costs nothing. */
const LABEL_LENGTH = 240;
const LONG_PATH = 48;

/** The key of the system prompt, which the model keeps outside `events`. */
export const SYSTEM_PROMPT_KEY = -1;

export function systemPromptOf({ system }: Conversation): MessageEvent | undefined {
  return system ? { kind: 'message', role: 'system', text: system, key: SYSTEM_PROMPT_KEY, record: -1 } : undefined;
}

export function eventAt(run: Run, key: number | undefined): TraceEvent | undefined {
  return key === SYSTEM_PROMPT_KEY ? systemPromptOf(run) : run.events[key ?? -1];
}

export function excerpt(text: string): string {
  const binary = binaryIn(text);
  if (binary !== undefined) return `[${describeBinary(binary)}]`;
  const start = text.trimStart();
  const window = start.slice(0, 8 * LABEL_LENGTH);
  // The size of an embedded image is known only from the whole text.
  const readable = elideBinary(window) === window ? window : elideBinary(start).slice(0, 8 * LABEL_LENGTH);
  return shorten(oneLine(readable), LABEL_LENGTH);
}

/** The start of a value on one line, without visiting more of it than is shown. */
export function preview(value: unknown, depth = 0): string {
  if (typeof value === 'string') return depth === 0 ? excerpt(value) : `"${shorten(excerpt(value), 80)}"`;
  if (typeof value !== 'object' || value === null) return value === undefined ? '' : `${value as number}`;
  // How a function trace writes a value that JSON lacks.
  if (isObject(value) && typeof value.$type === 'string') {
    const { $type: type, ...fields } = value;
    const content =
      Object.keys(fields).join() === 'value' ? fields.value : Object.keys(fields).length > 0 ? fields : undefined;
    return `${excerpt(type)} ${preview(content, depth + 1)}`.trimEnd();
  }
  const [open, close] = isList(value) ? '[]' : '{}';
  if (depth > 2) return `${open}…${close}`;
  const items: string[] = [];
  let length = 0;
  for (const key of isList(value) ? value.keys() : Object.keys(value)) {
    const shown = length > LABEL_LENGTH ? '…' : preview((value as Record<string, unknown>)[key], depth + 1);
    if (shown === '') continue;
    items.push(typeof key === 'number' || shown === '…' ? shown : `${excerpt(key)}: ${shown}`);
    if (length > LABEL_LENGTH) break;
    length += (items.at(-1)?.length ?? 0) + 2;
  }
  return depth === 0 && isObject(value) ? items.join(', ') : `${open}${items.join(', ')}${close}`;
}

/** The end of a path says more than its start. */
function shortPath(path: string): string {
  if (path.length <= LONG_PATH || !/^(?:[/~]|[A-Za-z]:\\)/.test(path)) return path;
  const separator = path.includes('/') ? '/' : '\\';
  const folders = path.split(separator);
  let tail = folders.pop() ?? '';
  while (folders.length > 0 && tail.length + (folders.at(-1)?.length ?? 0) < LONG_PATH - 8)
    tail = `${folders.pop()}${separator}${tail}`;
  return `…${separator}${tail}`;
}

/** What a call is about: its command, file or query, or else its arguments. */
export function argumentsLabel(args: unknown): string {
  const subject = subjectOf(args);
  if (subject !== undefined) return subject.kind === 'path' ? shortPath(excerpt(subject.text)) : excerpt(subject.text);
  return isObject(args) && typeof args.description === 'string' && args.prompt !== undefined
    ? excerpt(args.description)
    : preview(args);
}

/** "verification failed" for `verification.failed`. */
export function stepTitle({ type }: StepEvent): string {
  return excerpt(type)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[._]+/g, ' ')
    .toLowerCase();
}

/** What a step adds to its title. */
export function stepDetail(step: StepEvent): string {
  const delay = isObject(step.data) ? step.data.delayMs : undefined;
  if (step.phase === 'wait' && typeof delay === 'number') return delay > 0 ? `in ${formatDuration(delay)}` : 'at once';
  return step.text || (step.isError ? (step.category ?? '') : '');
}

/** Markdown's marks are noise on one line. */
function withoutMarkup(line: string): string {
  return line
    .replace(/\*\*(?=\S)([^*]+)\*\*/g, '$1')
    .replace(/(^| )#{2,6} /g, '$1')
    .replace(/`{3,}(?:[a-z]+ | |$)/g, '')
    .replace(/`([^`]+)`/g, '$1');
}

function inputLabel({ type, input }: SpanEvent): string {
  // A model's input is a whole history, which no line can sum up.
  if (type === 'model') return '';
  const args = type === 'function' && isObject(input) ? input.arguments : undefined;
  if (isObject(args)) return `(${preview(args)})`;
  return isList(args) ? `(${preview(args).slice(1, -1)})` : preview(input);
}

/** An event's content on one line. It may be empty. */
export function labelOf(event: TraceEvent): string {
  if (event.kind === 'tool_call') return argumentsLabel(event.args);
  if (event.kind === 'unknown') return preview(event.value);
  if (event.kind === 'step') return excerpt(stepDetail(event));
  if (event.kind === 'span') return inputLabel(event);
  if (event.kind === 'file_change') return shortPath(excerpt(event.path));
  const text = excerpt(
    event.isError ? errorGist(event.text) : event.kind === 'output' ? withoutErased(event.text) : event.text,
  );
  const parts = event.parts?.slice(0, 8).map((part) => `[${excerpt(describePart(part))}]`) ?? [];
  const isProse = event.kind === 'reasoning' || (event.kind === 'message' && event.role === 'assistant');
  // A tag that wraps a whole result says nothing about it.
  const words = isProse ? withoutMarkup(text) : event.isError ? text.replace(/<\/?\w+_error>/g, '') : text;
  return [words, ...parts].join(' ').trim();
}

/** A tool's name where room is short. A namespace such as `server__` is what its tools have in common. */
export function toolTitle(name: string): string {
  return excerpt(name).replace(/^.+__(?=.)/, '');
}

/** The end of a long dotted name, such as a Python module's, is the part that tells spans apart. */
export function spanTitle(span: SpanEvent): string {
  // The icon says what the GenAI convention's first word does.
  const title = titleOf(span).replace(/^(?:execute_tool|invoke_agent) (?=\S)/, '');
  return title.length > 32 ? title.replace(/^(?:\w+\.){2,}?(?=\w+\.\w+$)/, '…') : title;
}

const ROLE_TITLES = { user: 'User', assistant: 'Assistant', system: 'Context' };

/** What kind of event it is, or which tool's. */
export function titleOf(event: TraceEvent): string {
  switch (event.kind) {
    case 'message':
      if (event.key === SYSTEM_PROMPT_KEY) return 'System prompt';
      return event.role === 'user' && event.actor !== undefined ? 'Prompt' : ROLE_TITLES[event.role];
    case 'reasoning':
      return 'Reasoning';
    case 'tool_call':
    case 'tool_result':
      return excerpt(event.name) || 'Unnamed tool';
    case 'step':
      // Some failures are known only from what was done about them.
      return `${event.isError && (event.phase === 'repair' || event.phase === 'wait') ? 'attempt failed, ' : ''}${stepTitle(event)}`;
    case 'span':
      return excerpt(event.name) || 'Unnamed span';
    case 'output':
      return event.stream === 'stderr' ? 'Error output' : 'Output';
    case 'file_change':
      return `File ${event.change}`;
    case 'unknown':
      return `Unknown: ${excerpt(event.label)}`;
  }
}

/** A UUID, a vendor's `msg_…` or a count: an id that tells a reader nothing. */
const MACHINE_ID = /^(?:run-)?(\d{1,9})$|^[\da-f-]{8,}([\da-f]{8})$|^[a-z]+[_-](?=[a-z]*\d)[\da-z]{12,}([\da-z]{8})$/i;

/** A run's name or, where it has only a machine's id, the end of that id, in which ids differ most. */
export function runTitle({ id, name }: Pick<Run, 'id' | 'name'>): string {
  const ending = name === id && id.length < 100 ? MACHINE_ID.exec(id)?.slice(1).join('') : undefined;
  return ending === undefined ? excerpt(name) : `Untitled run ${ending}`;
}

/** When an event happened, as finely as its run's length calls for; empty where the log has no times. */
export function clockOf({ duration }: Run, { time }: TraceEvent): string {
  return time === undefined || duration === undefined ? '' : formatClock(time, duration);
}
