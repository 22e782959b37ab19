/* eslint-disable no-control-regex -- escape sequences are the subject of this file */
import type { OutputEvent } from '../../model/events.ts';
import type { Run } from '../../model/trace.ts';
import { countWhile } from '../count-while.ts';
import type { Moment } from '../replay/moment.ts';
import type { Size } from './emulator.ts';

/** A place in a run's output: in which of its output events, and how far into the text. */
export interface Place {
  index: number;
  offset: number;
}

/** Slices are cut at the same places wherever the cursor is, so that each is masked whole. */
export interface Slice {
  text: string;
  /** The terminal's size from its start on, if the log names one there. */
  size: Size | undefined;
  /** Where the next one starts. Undefined at the end of the output, where this one may yet grow. */
  next: Place | undefined;
}

const SLICE = 16_384;
/** Where to cut. The longer a slice gets, the less it takes; so a cut, once made, holds as the text grows. */
const BREAKS = [/(?<=\n)/, /[\r\n]|\x1b(?!\[[\d;]*m)/, /[\s\x1b]/];
const LONGEST = (BREAKS.length + 1) * SLICE;

export const isBefore = (left: Place, right: Place): boolean =>
  (left.index - right.index || left.offset - right.offset) < 0;

function lengthOfSlice(text: string): number {
  for (const [tier, pattern] of BREAKS.entries()) {
    const from = (tier + 1) * SLICE;
    const found = text.slice(from, from + SLICE).search(pattern);
    if (found !== -1) return from + found;
  }
  return text.length;
}

/** All that a run printed, as one stream. It keeps up as the run grows. */
export class Tape {
  readonly #run: Run;
  readonly #events: OutputEvent[] = [];
  /** For each event, the length of those before it. */
  readonly #starts: number[] = [];
  #seen = 0;

  constructor(run: Run) {
    this.#run = run;
  }

  /** How far the output had got at a moment of a replay, or has got in all. */
  endAt(moment: Moment | undefined): Place {
    const events = this.#events;
    for (let event = this.#run.events[this.#seen]; event !== undefined; event = this.#run.events[++this.#seen]) {
      if (event.kind !== 'output') continue;
      this.#starts.push((this.#starts.at(-1) ?? 0) + (events.at(-1)?.text.length ?? 0));
      events.push(event);
    }
    const index = countWhile(events.length, (each) => moment?.happened(events[each]?.key ?? 0) ?? true) - 1;
    const last = events[index];
    return last ? { index, offset: (moment?.asOf(last) ?? last).text.length } : { index: 0, offset: 0 };
  }

  lengthTo({ index, offset }: Place): number {
    return (this.#starts[index] ?? 0) + offset;
  }

  sliceAt({ index, offset }: Place): Slice {
    const { text: whole = '', chunks = [] } = this.#events[index] ?? {};
    // A part of a string keeps the whole alive, and a growing text is a new whole each time. This makes a copy.
    const ahead = ` ${whole.slice(offset, offset + LONGEST)}`.slice(1);
    let end = offset + lengthOfSlice(ahead);
    let size: Size | undefined;
    let next = countWhile(chunks.length, (each) => (chunks[each]?.offset ?? 0) < offset);
    for (let chunk = chunks[next]; chunk !== undefined && chunk.offset < end; chunk = chunks[++next]) {
      const { columns, rows } = chunk;
      if (columns === undefined || rows === undefined) continue;
      if (chunk.offset > offset) end = chunk.offset;
      else size = { columns, rows };
    }
    const following = index + 1 < this.#events.length ? { index: index + 1, offset: 0 } : undefined;
    return { text: ahead.slice(0, end - offset), size, next: end < whole.length ? { index, offset: end } : following };
  }
}
