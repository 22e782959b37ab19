import { stringifyJson } from '../../json/stringify.ts';
import { isList } from '../../json/values.ts';
import { messageOf } from '../../model/error.ts';
import { Framer } from '../../read/framer.ts';
import { GzipStream } from '../../read/gzip.ts';
import { checkRecordLength } from '../../read/limits.ts';
import { isMarker } from '../../read/markers.ts';
import type { Problem } from '../../read/problem.ts';
import { RecordSource } from '../../read/record-source.ts';
import { ReplayFilter, type Arrival } from '../../read/replay-filter.ts';
import type { LiveSink } from '../source.ts';

/** Records that may be the start of a replay are shown as new after so many milliseconds of silence. */
const DOUBT = 2000;

interface Item extends Arrival {
  record?: unknown;
  problem?: Problem;
}

/** Turns the frames of one connection after another into records, and passes each on once. */
export class Intake {
  readonly sink: LiveSink;
  /** The server has said that there will be no more. */
  hasEnded = false;
  /** When the current connection opened, and whether it has brought anything new. */
  openedAt: number | undefined;
  hasNews = false;
  /** A Traceglass server resumes exactly or says that it starts over, and needs no filter. */
  #filter: ReplayFilter<Item> | undefined = new ReplayFilter();
  #frames = 0;
  #doubt: ReturnType<typeof setTimeout> | undefined;

  constructor(sink: LiveSink) {
    this.sink = sink;
  }

  opened(): void {
    this.openedAt = performance.now();
    this.hasNews = false;
    this.#filter?.restart();
    this.sink.connection({ state: 'live' });
  }

  closed(forGood: boolean): void {
    clearTimeout(this.#doubt);
    if (forGood) this.#deliver(this.#filter?.release());
  }

  /** A message that is complete in itself. */
  frame(data: string | Uint8Array, id?: string): void {
    const frame = ++this.#frames;
    this.sink.received(data.length);
    const fault = (message: string, unreadable = 1): void =>
      this.#take([
        { text: `${id} ${data.length} ${message}`, problem: { message: `Frame ${frame}${message}`, unreadable } },
      ]);
    const sink = {
      record: (record: unknown) => this.#record(record, id, data),
      problem: ({ message, unreadable = 0 }: Problem) =>
        fault(
          message.replace(/^Line 1 |^/, (line) => (line ? ' ' : ': ')),
          unreadable,
        ),
    };
    let size = 0;
    try {
      if (typeof data === 'string') new Framer(sink).writeWhole(data);
      else new RecordSource(sink, (more) => checkRecordLength((size += more), 1), { GzipStream }).writeWhole(data);
    } catch (error) {
      fault(`: ${messageOf(error)}`);
    }
  }

  /** For text that is cut anywhere. */
  lines(): { write(text: string): void; end(): void } {
    const framer = new Framer({
      record: (record) => this.#record(record),
      problem: (problem) => this.#take([{ text: problem.message, problem }]),
    });
    return {
      write: (text): void => {
        this.sink.received(text.length);
        framer.write(text);
      },
      end: () => framer.end(),
    };
  }

  #record(record: unknown, id?: string, frame?: string | Uint8Array): void {
    if (isMarker(record) && record.$traceglass === 'start') this.#filter = undefined;
    if (isMarker(record) && record.$traceglass === 'end') this.hasEnded = true;
    if (this.#filter === undefined) return this.sink.record(record, frame?.length ?? 0);
    // What came record by record may be replayed as one list.
    const items = (isList(record) ? record : [record]).map((each) => ({
      text: id ? `${id} ${stringifyJson(each)}` : stringifyJson(each),
      isNumbered: Boolean(id),
      record: each,
    }));
    this.#take(items, record);
  }

  /** A list may mean more than its items do, so one that is all new stays `whole`. */
  #take(items: Item[], whole?: unknown): void {
    const filter = this.#filter;
    const fresh = filter === undefined ? items : items.flatMap((item) => filter.take(item));
    const isAllNew = isList(whole) && fresh.length === items.length && fresh[0] === items[0];
    this.#deliver(isAllNew ? [{ text: items.map(({ text }) => text).join(), record: whole }] : fresh);
    if (this.#doubt !== undefined) clearTimeout(this.#doubt);
    this.#doubt = filter?.isHolding ? setTimeout(() => this.#deliver(filter.release()), DOUBT) : undefined;
  }

  #deliver(items: Item[] = []): void {
    for (const { text, record, problem } of items) {
      this.hasNews = true;
      if (problem === undefined) this.sink.record(record, text.length);
      else this.sink.problem(problem);
    }
  }
}
