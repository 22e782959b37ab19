import { asNumber, asString, type JsonObject } from '../../json/values.ts';
import type { OutputChunk, OutputEvent } from '../../model/events.ts';
import type { RunBuilder } from '../../model/run-builder.ts';

type Size = Pick<OutputChunk, 'columns' | 'rows'>;

const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) > 0;

/** What was printed, with the time of each chunk and the size of the terminal. */
export class Terminal {
  readonly #run: RunBuilder;
  #size: Size | undefined;
  #isResized = false;
  /** The output so far, until it turns out to be the screen of an agent. */
  #events: OutputEvent[] | undefined = [];

  constructor(run: RunBuilder) {
    this.#run = run;
  }

  read({ stream, raw, text, truncated, columns, rows }: JsonObject, epochMs: number | undefined): void {
    const run = this.#run;
    const piece = asString(raw) || (asString(text) ?? '');
    if (isCount(columns) && isCount(rows)) {
      this.#size = { columns, rows };
      this.#isResized = true;
      if (piece === '') return run.merge();
    }
    const event = run.output(stream === 'stderr' ? stream : 'stdout', piece);
    const origin = asNumber(run.run.origin);
    const time = epochMs === undefined || origin === undefined ? undefined : epochMs - origin;
    const size = this.#isResized || event.chunks === undefined ? this.#size : undefined;
    if (event.chunks === undefined) this.#place(event);
    const chunk = { offset: event.text.length - piece.length, time };
    if (size !== undefined) Object.assign(chunk, size);
    if (event.chunks === undefined) event.chunks = [chunk];
    else event.chunks.push(chunk);
    this.#isResized = false;
    if (truncated === true) event.note = 'cut off';
  }

  /** An agent's own log is being merged, which tells what its screen does. What it prints into a pipe is a result. */
  showsAgent(): void {
    if (this.#size === undefined) return;
    for (const event of this.#events ?? []) event.screenOnly = true;
    this.#events = undefined;
  }

  #place(event: OutputEvent): void {
    if (this.#events === undefined) event.screenOnly = true;
    else this.#events.push(event);
  }
}
