import { amendedKeys } from '../model/amendments.ts';
import type { OutputEvent, TraceEvent } from '../model/events.ts';
import type { Run } from '../model/trace.ts';
import { censusOf } from './run-census.ts';

/** A view grows in one go, so past this many events to lay out it starts again, which it can do in slices. */
export const MAX_GROWTH = 20_000;

export interface News {
  added: readonly TraceEvent[];
  /** Earlier events that have changed in place. */
  amended: readonly TraceEvent[];
}

/** What lies outside the events, and bears on how those already seen are laid out. */
function settingOf({ system, agents }: Run): string {
  return `${Boolean(system)} ${agents.map(({ name, call }) => `${call} ${name}`).join()}`;
}

/** Tells a view which events are new since it last looked, so that it need not go through the others again. */
export class Arrivals {
  readonly #run: Run;
  readonly #setting: string;
  #seen = 0;
  #amendments = 0;
  /** A recording's output turns out to be an agent's own screen all at once, when that agent's log is found. */
  #shownOutput: OutputEvent | undefined;

  constructor(run: Run) {
    this.#run = run;
    this.#setting = settingOf(run);
    this.take();
  }

  /** Undefined once the run has changed in a way that calls for a fresh start. */
  peek(): News | undefined {
    const { events } = this.#run;
    if (this.#shownOutput?.screenOnly || events.length < this.#seen || settingOf(this.#run) !== this.#setting)
      return undefined;
    if (events.length - this.#seen > MAX_GROWTH) return undefined;
    const keys = [...new Set(amendedKeys(this.#run).slice(this.#amendments))].filter((key) => key < this.#seen);
    return { added: events.slice(this.#seen), amended: keys.flatMap((key) => events[key] ?? []) };
  }

  take(): void {
    const { shownOutput } = censusOf(this.#run);
    if (!shownOutput?.screenOnly) this.#shownOutput ??= shownOutput;
    this.#seen = this.#run.events.length;
    this.#amendments = amendedKeys(this.#run).length;
  }
}
