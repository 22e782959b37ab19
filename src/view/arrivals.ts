import type { TraceEvent } from '../model/events.ts';
import type { Run } from '../model/trace.ts';

/** What lies outside the events, and bears on how those already seen are laid out. */
function settingOf({ system, agents }: Run): string {
  return `${Boolean(system)} ${agents.map(({ name, call }) => `${call} ${name}`).join()}`;
}

/** Tells a view which events are new since it last looked, so that it need not go through the others again. */
export class Arrivals {
  readonly #run: Run;
  readonly #setting: string;
  #seen: number;

  constructor(run: Run) {
    this.#run = run;
    this.#setting = settingOf(run);
    this.#seen = run.events.length;
  }

  /** Undefined once the run has changed in a way that calls for a fresh start. */
  peek(): TraceEvent[] | undefined {
    const { events } = this.#run;
    return events.length < this.#seen || settingOf(this.#run) !== this.#setting ? undefined : events.slice(this.#seen);
  }

  take(): void {
    this.#seen = this.#run.events.length;
  }
}
