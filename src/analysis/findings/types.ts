import type { JsonObject } from '../../json/values.ts';
import type { EventKey, ToolCallEvent } from '../../model/events.ts';
import type { Run } from '../../model/trace.ts';
import type { Activity } from '../activity/types.ts';

export type Severity = 'low' | 'medium' | 'high';

/** Calls that repeat, from the first call to the last result. */
export interface Loop {
  first: EventKey;
  last: EventKey;
  times: number;
}

export interface Finding {
  rule: string;
  severity: Severity;
  /** One plain sentence. */
  message: string;
  /** The command, path or error that shows it. */
  evidence: string;
  /** The id of the run. */
  run: string;
  /** In order. The first is the one to go to. */
  events: EventKey[];
  loop?: Loop;
}

/** A finding before it is masked and shortened. */
export interface RawFinding extends Finding {
  /** The event that the evidence quotes. Only with its event can a text be known for a secret file's. */
  quoted?: EventKey;
}

/** What a rule says that it found. */
export interface RuleReport extends Pick<RawFinding, 'message' | 'events' | 'loop' | 'quoted'> {
  /** Whole: it is shortened after it is masked. Not needed with `quoted`. */
  evidence?: string;
  /** In place of the rule's. */
  severity?: Severity;
}

export interface RuleContext {
  run: Run;
  activity: Activity;
  /** The run's tool calls, in order. */
  calls: readonly ToolCallEvent[];
  /** The expected working area, as folders or globs. Empty for the whole working directory. */
  scope: readonly string[];
}

export interface FindingRule {
  name: string;
  severity: Severity;
  description?: string;
  /** An undefined item is skipped. A generator that yields one now and then lets a page draw in between. */
  check(context: RuleContext): Iterable<RuleReport | undefined>;
}

/** Makes a function that says how a value breaks a schema, if it does. */
export type SchemaChecker = (schema: JsonObject) => (value: unknown) => string | undefined;
