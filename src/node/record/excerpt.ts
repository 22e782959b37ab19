import { MASK_START } from '../../redact/rule.ts';

/** Bytes of output lines that a report holds whole. Of a flood beyond that, it takes only the start and the end. */
const WHOLE = 16_000_000;
const HEAD = 250_000;
const TAIL = 500_000;
/** Lines in between that are kept because a secret was masked in them, which the rules look for. */
const MASKED_LINES = 20;

interface Range {
  start: number;
  end: number;
}

function extend(ranges: Range[], { start, end }: Range): void {
  const last = ranges.at(-1);
  if (last?.end === start) last.end = end;
  else ranges.push({ start, end });
}

/** The parts of a log that its report is made from: all but the middle of a very long output. */
export class Excerpt {
  readonly #kept: Range[] = [];
  #tail: Range[] = [];
  #tailStart = 0;
  #headSize = 0;
  #tailSize = 0;
  #maskedLines = 0;
  /** Bytes of the log that are left out. */
  omitted = 0;

  add(start: number, line: Buffer, isOutput: boolean): void {
    const { length } = line;
    const range = { start, end: start + length };
    if (!isOutput || this.#headSize < HEAD) {
      if (isOutput) this.#headSize += length;
      return extend(this.#kept, range);
    }
    if (this.#maskedLines < MASKED_LINES && line.includes(MASK_START)) {
      this.#maskedLines++;
      return extend(this.#kept, range);
    }
    this.#tail.push(range);
    this.#tailSize += length;
    if (this.omitted === 0 && this.#headSize + this.#tailSize <= WHOLE) return;
    for (let first; this.#tailSize > TAIL && (first = this.#tail[this.#tailStart]); this.#tailStart++) {
      this.#tailSize -= first.end - first.start;
      this.omitted += first.end - first.start;
    }
    if (2 * this.#tailStart < this.#tail.length) return;
    this.#tail = this.#tail.slice(this.#tailStart);
    this.#tailStart = 0;
  }

  /** In order, with neighbours joined. */
  get ranges(): Range[] {
    const joined: Range[] = [];
    const all = [...this.#kept, ...this.#tail.slice(this.#tailStart)];
    for (const range of all.sort((left, right) => left.start - right.start)) extend(joined, range);
    return joined;
  }
}
