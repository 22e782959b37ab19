import { builtInFormats } from '../../formats/index.ts';
import { stringifyJson } from '../../json/stringify.ts';
import { RunBuilder } from '../../model/run-builder.ts';
import { InputReader } from '../../read/input-reader.ts';
import { Retention } from '../../read/retention.ts';
import { trim } from '../../read/trim.ts';
import { LiveMasker } from '../../redact/live-masker.ts';
import type { Redactor } from '../../redact/redactor.ts';
import { CLOSE, type Entry } from './entries.ts';

/** A record waits until its log has been quiet for so many milliseconds, or until it is this old. */
const QUIET = 5000;
const LONGEST_WAIT = 30_000;
/** The characters that follow a record before it goes anyway, and that precede it when it is searched. */
const AHEAD = 2 << 20;
const BEHIND = 1 << 20;
/** Past so many characters in all the logs, the quietest is let go. */
const MAX_SIZE = 64 << 20;
/** What is kept of the runs, which serve only to tell calls and their results. */
const MAX_EVENTS = 20_000;

interface Waiting {
  entry: Entry;
  time: number;
}

/** The end of one log: what has left and is still needed as context, and then what is held. */
interface Tail {
  items: Waiting[];
  firstHeld: number;
  heldSize: number;
}

const sizeOf = (items: readonly Waiting[]): number => items.reduce((sum, { entry }) => sum + entry.line.length, 0);

/** Where the last `size` characters start, among the items before `end`. */
function startOfLast(size: number, items: readonly Waiting[], end: number): number {
  let start = end;
  for (let left = size; start > 0 && left > 0;) left -= items[--start]?.entry.line.length ?? 0;
  return start;
}

/**
 * A record alone may not show that it holds a secret: it may be one fragment of it, or the result of a call that read
 * a secret file. So the logs are read as a viewer reads them, and each record is masked among its neighbours.
 */
export class Holdback {
  readonly #reader: InputReader;
  readonly #retention = new Retention(MAX_EVENTS, MAX_SIZE);
  readonly #masker: LiveMasker;
  /** The quietest first. */
  readonly #tails = new Map<string, Tail>();
  #size = 0;
  #source: string | undefined;
  #hasUnread = false;

  constructor(redactor: Redactor, format?: string) {
    this.#masker = new LiveMasker(redactor);
    this.#reader = new InputReader(builtInFormats, format, { RunBuilder });
    this.#reader.goLive();
  }

  /** For records that are whole in themselves, as spans are. */
  pass(entries: readonly Entry[]): Entry[] {
    for (const entry of entries) this.#read(entry);
    return this.#masked(entries, 0, entries.length);
  }

  /** Returns what can wait no longer. */
  hold(entries: readonly Entry[], time: number): Entry[] {
    const ready: Entry[][] = [];
    for (const entry of entries) this.#read(entry);
    for (const entry of entries) {
      const { source, line } = entry;
      const tail = this.#tails.get(source) ?? { items: [], firstHeld: 0, heldSize: 0 };
      this.#tails.delete(source);
      this.#tails.set(source, tail);
      tail.items.push({ entry, time });
      tail.heldSize += line.length;
      this.#size += line.length;
      if (line === CLOSE) ready.push(this.#forget(source, tail));
      else if (tail.heldSize > 2 * AHEAD)
        ready.push(this.#release(tail, startOfLast(AHEAD, tail.items, tail.items.length)));
    }
    for (const [source, tail] of this.#tails) {
      if (this.#size <= MAX_SIZE) break;
      ready.push(this.#forget(source, tail));
    }
    return ready.flat();
  }

  /** Returns what has waited long enough by `time`, which is everything at infinity. */
  due(time: number): Entry[] {
    return [...this.#tails.values()].flatMap((tail) => {
      const { items } = tail;
      const isQuiet = time - (items.at(-1)?.time ?? 0) >= QUIET;
      return this.#release(tail, isQuiet ? items.length : items.findIndex((item) => time - item.time < LONGEST_WAIT));
    });
  }

  #forget(source: string, tail: Tail): Entry[] {
    const entries = this.#release(tail, tail.items.length);
    this.#size -= sizeOf(tail.items);
    this.#tails.delete(source);
    return entries;
  }

  #release(tail: Tail, end: number): Entry[] {
    const { items, firstHeld } = tail;
    if (end <= firstHeld) return [];
    const entries = this.#masked(
      items.map(({ entry }) => entry),
      firstHeld,
      end,
    );
    tail.heldSize -= sizeOf(items.slice(firstHeld, end));
    const forgotten = items.splice(0, startOfLast(BEHIND, items, end));
    tail.firstHeld = end - forgotten.length;
    this.#size -= sizeOf(forgotten);
    return entries;
  }

  #masked(entries: readonly Entry[], start: number, end: number): Entry[] {
    this.#catchUp();
    const masked = this.#masker.mask(
      entries.map(({ record }) => record),
      start,
      end,
    );
    return entries.slice(start, end).map(({ source, line, record }, index) => ({
      source,
      line: masked[index] === record ? line : stringifyJson(masked[index]),
    }));
  }

  #read({ source, line, record }: Entry): void {
    if (source !== this.#source) this.#reader.add({ $traceglass: 'source', name: source });
    this.#source = line === CLOSE ? undefined : source;
    this.#retention.size += line.length;
    this.#hasUnread = true;
    // A text that is a record is no input to be parsed again.
    if (typeof record !== 'string') this.#reader.add(line === CLOSE ? { $traceglass: 'close' } : record);
  }

  #catchUp(): void {
    if (!this.#hasUnread) return;
    this.#hasUnread = false;
    this.#masker.catchUp(this.#reader.flush().runs);
    trim(this.#reader, this.#retention);
  }
}
