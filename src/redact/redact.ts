import type { LooseRun } from '../analysis/runs.ts';
import { isList, isObject } from '../json/values.ts';
import type { Trace } from '../model/trace.ts';
import { Masker } from './masker.ts';
import { Redactor, type AuditEntry, type RedactorOptions } from './redactor.ts';

export interface Redacted<Value> {
  value: Value;
  audit: AuditEntry[];
}

let masker: Masker | undefined;

/** The text with each credential replaced by `[REDACTED:<rule id>]`. */
export function redactText(text: string): string {
  return (masker ??= new Masker()).text(text);
}

/** Data with the credentials in its strings, keys and secret-named values masked. The input is left alone. */
export function redactValue<Value>(value: Value): Value {
  return (masker ??= new Masker()).value(value);
}

function isRun(input: unknown): input is LooseRun {
  if (!isObject(input) || typeof input.provider !== 'string' || !isList(input.events)) return false;
  return input.events.every((event) => isObject(event) && typeof event.kind === 'string');
}

function isTrace(input: unknown): input is Trace {
  return isObject(input) && isList(input.runs) && input.runs.every(isRun);
}

function masked(input: unknown, redactor: Redactor): unknown {
  if (isRun(input)) return redactor.run(input);
  if (!isTrace(input)) return redactor.value(input);
  const { runs, wrappers } = input;
  const hasWrappers = isList(wrappers) && wrappers.every(isObject);
  return {
    ...redactor.value({ ...input, runs: [], ...(hasWrappers && { wrappers: [] }) }),
    runs: runs.map((run) => redactor.run(run)),
    ...(hasWrappers && { wrappers: redactor.wrappers(wrappers, runs) }),
  };
}

/** A trace, a run, a text or any other data, safe to share, with an audit of what was masked. The input is left alone. */
export function redact<Value>(input: Value, options: RedactorOptions | Redactor = {}): Redacted<Value> {
  const redactor = 'audit' in options ? options.with() : new Redactor(options);
  return { value: masked(input, redactor) as Value, audit: redactor.audit() };
}
