import type { TraceEvent } from '../../src/model/events.ts';
import type { Run } from '../../src/model/trace.ts';
import { Masker } from '../../src/redact/masker.ts';
import { differ } from './memo.ts';

/** Enough for every row of several views. */
const MAX_REMEMBERED = 1000;

type Remembered = Map<string, { fields: unknown[]; masked: unknown }>;

/** Masks only what is drawn, and remembers the results, since a row is drawn many times. */
export class ScreenMasker extends Masker {
  readonly #remembered = new WeakMap<Run, Remembered>();

  /** `form` tells apart the copies of one event that are on show at once. */
  shown<Event extends TraceEvent>(event: Event, run: Run, form: string): Event {
    return this.#once(run, `${form} ${event.key}`, Object.values(event), () => this.event(event, run));
  }

  shownRecords(event: TraceEvent, run: Run): unknown[] {
    return this.#once(run, `records ${event.key}`, [event.merged?.length], () => this.records(event, run));
  }

  /** What a run says of itself. A name that is the start of a prompt is cut from the masked prompt. */
  heading(run: Run): Pick<Run, 'name' | 'model' | 'provider' | 'agents'> {
    const { name, model, provider, agents } = run;
    return this.#once(run, 'heading', [name, model, provider, ...agents.flatMap<unknown>(Object.values)], () =>
      this.value({ name: this.nameOf(run), model, provider, agents }),
    );
  }

  /** Readers change events in place, so a result holds only while the fields that it came from do. */
  #once<Result>(run: Run, id: string, fields: unknown[], mask: () => Result): Result {
    let remembered = this.#remembered.get(run);
    if (remembered === undefined || remembered.size > MAX_REMEMBERED)
      this.#remembered.set(run, (remembered = new Map() as Remembered));
    let known = remembered.get(id);
    if (known === undefined || differ(fields, known.fields)) remembered.set(id, (known = { fields, masked: mask() }));
    return known.masked as Result;
  }
}

export const masker = new ScreenMasker();
