import type { LooseRun } from '../analysis/runs.ts';
import type { TraceEvent } from '../model/events.ts';
import { redactText, redactValue } from './redact.ts';
import { isSecretPath } from './secret-paths.ts';

/** The part of a `Redactor` that a page needs to mask what is on screen. */
export class Masker {
  text(text: string): string {
    return redactText(text);
  }

  value<Value>(value: Value): Value {
    return redactValue(value);
  }

  event<Event extends TraceEvent>(event: Event, _run: LooseRun): Event {
    return this.value(event);
  }

  /** The event's source record, and then those merged into it. */
  records(event: TraceEvent, run: LooseRun): unknown[] {
    return this.value([event.record, ...(event.merged ?? [])].map((index) => run.records?.[index]));
  }

  isSecretPath(path: string): boolean {
    return isSecretPath(path);
  }
}
