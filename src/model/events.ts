import type { JsonObject } from '../json/values.ts';
import type { Usage } from './usage.ts';

/** An event's position in its run's `events`. Events are only ever appended, so a key never changes. */
export type EventKey = number;

export interface MediaPart {
  type: 'image' | 'audio' | 'file';
  mediaType?: string;
  /** Base64, for content held in the log. */
  data?: string;
  /** For content held elsewhere. Nothing fetches it unasked. */
  url?: string;
  name?: string;
}

export interface UnknownPart {
  type: 'unknown';
  label: string;
  value: unknown;
}

/** What a message or result carries besides its text. */
export type Part = MediaPart | UnknownPart;

interface EventBase {
  key: EventKey;
  /** The index in the run's `records` of the record that this event came from. */
  record: number;
  /** Further records folded into this event: stream fragments, copies, bookkeeping. */
  merged?: number[];
  /** Milliseconds from the run's `origin`. */
  time?: number;
  /** Milliseconds. On a tool call, the time until its result. */
  duration?: number;
  /** The id of the sub-agent that this event belongs to; absent on the main thread. */
  actor?: string;
  /** The call that started that sub-agent. On a span: the span above it, once that is in the trace. */
  parent?: EventKey;
  /** The span that this event was lifted out of. */
  span?: EventKey;
  /** The `number` of the attempt that this event is part of. */
  attempt?: number;
  /** On a span, or the first event of a model's reply. No token is in the usage of two events. */
  usage?: Usage;
  /** US dollars, as recorded and counted once, like `usage`. */
  cost?: number;
  model?: string;
  parts?: Part[];
  /** A few words that qualify the event, such as "refusal" or "typed mid-turn". */
  note?: string;
  isError?: boolean;
  /** On an error: a later attempt succeeded. */
  recovered?: boolean;
}

/** `system` is whatever reached the model without being said by the user: injected context, command output. */
export type Role = 'user' | 'assistant' | 'system';

export interface MessageEvent extends EventBase {
  kind: 'message';
  role: Role;
  text: string;
}

export interface ReasoningEvent extends EventBase {
  kind: 'reasoning';
  text: string;
}

export interface ToolCallEvent extends EventBase {
  kind: 'tool_call';
  /** Empty where the log has none. */
  id: string;
  name: string;
  /** Parsed where the log holds JSON text; the text itself where that does not parse. */
  args: unknown;
  result?: EventKey;
  /** On calls issued together: the key of the first. */
  batch?: EventKey;
}

export interface ToolResultEvent extends EventBase {
  kind: 'tool_result';
  id: string;
  /** Empty where neither the result nor a call names the tool. */
  name: string;
  text: string;
  isError: boolean;
  call?: EventKey;
}

/** Where a step stands in a generate, verify and repair loop. */
export type StepPhase = 'start' | 'request' | 'response' | 'check' | 'verdict' | 'repair' | 'wait' | 'end';

export type Level = 'info' | 'warn' | 'error';

/** A lifecycle event of the runtime around the model. */
export interface StepEvent extends EventBase {
  kind: 'step';
  type: string;
  level: Level;
  data: unknown;
  /** What the step says, in plain words; may be empty. */
  text: string;
  phase?: StepPhase;
  /** On a failure: its class, such as VALIDATION_ERROR. */
  category?: string;
}

export type SpanType = 'model' | 'tool' | 'agent' | 'retrieval' | 'function' | 'other';

/** Something that a span noted while it ran. */
export interface SpanLog {
  name: string;
  /** Milliseconds from the run's `origin`. */
  time?: number;
  attributes?: JsonObject;
}

/**
 * A unit of work in a tree. Spans are in the order in which they were read, which is rarely the tree's. Times stay as
 * recorded: a span may lie outside its parent, and `duration` may be negative.
 */
export interface SpanEvent extends EventBase {
  kind: 'span';
  id: string;
  name: string;
  type: SpanType;
  /** The service, module or class that did the work. */
  service?: string;
  /** The id of a parent that is not in the trace. */
  missingParent?: string;
  /** Its place among its siblings, in a trace without times. */
  order?: number;
  /** The log has its start but not its end. */
  unfinished?: boolean;
  /** With `isError`: the message, and the stack where there is one. */
  error?: string;
  input?: unknown;
  output?: unknown;
  attributes?: JsonObject;
  logs?: SpanLog[];
  /** What the span says it used, where that only restates the spans below it and is not counted. */
  restatedUsage?: Usage;
}

/** A piece of an output event's text, which arrived at once and runs to the next piece. */
export interface OutputChunk {
  /** Where it starts in `text`. Masking a credential moves the text and not the offsets, so mask before cutting. */
  offset: number;
  /** Milliseconds from the run's `origin`. */
  time?: number;
  /** The terminal's size from here on: on an event's first chunk, and after a resize. Absent without a terminal. */
  columns?: number;
  rows?: number;
}

/** What a program wrote to its terminal. Neighbouring chunks are one event. */
export interface OutputEvent extends EventBase {
  kind: 'output';
  stream: 'stdout' | 'stderr';
  /** With its colour codes, where the log has them. */
  text: string;
  chunks?: OutputChunk[];
  /** The screen of an agent whose conversation is in the run's other events. Only a terminal need show it. */
  screenOnly?: boolean;
}

export interface FileChangeEvent extends EventBase {
  kind: 'file_change';
  path: string;
  change: 'added' | 'modified' | 'deleted';
  /** The path that a renamed file had. */
  oldPath?: string;
  /** A unified diff of this change alone. */
  diff?: string;
  /** The whole file beforehand. */
  before?: string;
  /** The whole file afterwards. */
  content?: string;
  /** Why the log has the fact of the change and not the contents. */
  withheld?: 'secret' | 'binary' | 'large';
}

/** A record that no reader understood, kept whole. */
export interface UnknownEvent extends EventBase {
  kind: 'unknown';
  label: string;
  value: unknown;
}

export type TraceEvent =
  | MessageEvent
  | ReasoningEvent
  | ToolCallEvent
  | ToolResultEvent
  | StepEvent
  | SpanEvent
  | OutputEvent
  | FileChangeEvent
  | UnknownEvent;
