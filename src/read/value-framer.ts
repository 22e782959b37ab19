import { tryParseJson } from '../json/parse.ts';
import { closingQuote } from '../json/strings.ts';
import { checkRecordLength } from './limits.ts';
import type { Problem } from './problem.ts';
import { salvage } from './salvage.ts';

export interface RecordSink {
  record(value: unknown, line: number): void;
  problem(problem: Problem): void;
}

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const SPACE = 0x20;
const BYTE_ORDER_MARK = 0xfeff;

/** A value shorter than this is scanned at the end of each chunk, so that a live source never waits for its end. */
const LONG_VALUE = 1 << 16;

/** Whether the line that starts at `start` opens with white space, or is empty. */
export function isIndented(text: string, start = 0): boolean {
  return start >= text.length || text.charCodeAt(start) <= SPACE;
}

function isWholeValue(line: string): boolean {
  const first = line.charCodeAt(0);
  const last = line.charCodeAt(line.length - 1);
  return (first === OPEN_OBJECT && last === CLOSE_OBJECT) || (first === OPEN_LIST && last === CLOSE_LIST);
}

/** Finds JSON values in lines: one a line, several to a line, or each spread over many. */
export class ValueFramer {
  /**
   * A value that opens at the margin nearly always closes there. Its indented lines are put aside unscanned, and looked
   * at only if the whole does not parse.
   */
  skims = false;
  readonly #sink: RecordSink;
  readonly #skimmed: string[] = [];
  #skimmedLength = 0;
  #firstSkimmedLine = 0;
  /** The brackets open in the value being gathered. */
  #open: number[] = [];
  #held: string[] = [];
  #heldLength = 0;
  #firstLine = 0;
  #previousCode = 0;
  #lastBadLine = 0;
  #foundAny = false;
  /** A bad first line may be a whole document cut short, which shows only when nothing follows it. */
  #loneBadLine: { text: string; line: number } | undefined;

  constructor(sink: RecordSink) {
    this.#sink = sink;
  }

  /** A value has begun and not ended. */
  get isOpen(): boolean {
    return this.#open.length > 0;
  }

  line(text: string, number: number): void {
    if (this.skims) {
      if (isIndented(text)) return this.skim(text, number);
      if (this.#closeSkimmed(text, number)) return;
      this.scanSkimmed();
      this.skims = false;
    }
    this.#read(text, number);
  }

  /** While it `skims`: takes any number of indented lines. */
  skim(lines: string, firstNumber: number): void {
    if (this.#skimmed.push(lines) === 1) this.#firstSkimmedLine = firstNumber;
    checkRecordLength(this.#heldLength + (this.#skimmedLength += lines.length + 1), this.#firstLine);
  }

  scanSkimmed(): void {
    let number = this.#firstSkimmedLine;
    for (const lines of this.#takeSkimmed()) for (const line of lines.split('\n')) this.#read(line, number++);
  }

  endChunk(): void {
    if (this.#skimmedLength > 0 && this.#heldLength + this.#skimmedLength < LONG_VALUE) this.scanSkimmed();
  }

  end(): void {
    this.scanSkimmed();
    if (this.#open.length > 0) this.#abandon();
    if (this.#loneBadLine !== undefined && this.#salvage(this.#loneBadLine.text, this.#loneBadLine.line))
      this.#loneBadLine = undefined;
    this.#reportLoneBadLine();
  }

  #takeSkimmed(): string[] {
    this.#skimmedLength = 0;
    return this.#skimmed.splice(0);
  }

  #closeSkimmed(text: string, number: number): boolean {
    const closers = /^[\]}]+/.exec(text)?.[0];
    const value = closers && tryParseJson([...this.#held, ...this.#skimmed, closers].join('\n'));
    if (closers === undefined || value === undefined) return false;
    this.#takeSkimmed();
    this.#takeHeld();
    this.#emit(value, this.#firstLine);
    this.#scan(text.slice(closers.length), number);
    return true;
  }

  #read(text: string, number: number): void {
    if (this.#open.length > 0 && this.#startsAnew(text)) this.#abandon();
    if (this.#open.length === 0) {
      const trimmed = text.trim();
      if (trimmed === '') return;
      this.#reportLoneBadLine();
      const value = isWholeValue(trimmed) ? tryParseJson(trimmed) : undefined;
      if (value !== undefined) return this.#emit(value, number);
    }
    this.#scan(text, number);
  }

  /** An unindented value where JSON allows none means that the one before it was cut off. */
  #startsAnew(text: string): boolean {
    const first = text.charCodeAt(0);
    if (first !== OPEN_OBJECT && first !== OPEN_LIST) return false;
    const previous = this.#previousCode;
    return !(previous === COLON || previous === OPEN_LIST || (previous === COMMA && this.#open.at(-1) === OPEN_LIST));
  }

  #scan(text: string, number: number): void {
    const open = this.#open;
    let start = 0;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code <= SPACE) continue;
      this.#previousCode = code;
      if (code === OPEN_OBJECT || code === OPEN_LIST) {
        if (open.push(code) > 1) continue;
        start = index;
        this.#firstLine = number;
        this.skims = index === 0;
      } else if (open.length === 0) {
        if (code !== COMMA && code !== BYTE_ORDER_MARK) return this.#badLines(number, number);
      } else if (code === QUOTE) {
        index = closingQuote(text, index);
        if (index === -1) break;
      } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
        open.pop();
        if (open.length > 0) continue;
        this.#held.push(text.slice(start, index + 1));
        this.#complete();
      }
    }
    if (open.length === 0) return;
    this.#held.push(text.slice(start));
    checkRecordLength((this.#heldLength += text.length + 1), this.#firstLine);
  }

  #takeHeld(): string[] {
    const lines = this.#held;
    this.#held = [];
    this.#heldLength = 0;
    this.#open.length = 0;
    this.skims = false;
    return lines;
  }

  #complete(): void {
    const lines = this.#takeHeld();
    const value = tryParseJson(lines.join('\n'));
    if (value === undefined) this.#damaged(lines, this.#firstLine);
    else this.#emit(value, this.#firstLine);
  }

  /** A line cut off after a comma or colon takes in the next one, which may be a good record. */
  #abandon(): void {
    const lines = this.#takeHeld();
    let start = 0;
    const reportUpTo = (end: number): void => {
      while (end > start && lines[end - 1]?.trim() === '') end--;
      while (start < end && lines[start]?.trim() === '') start++;
      if (start < end) this.#damaged(lines.slice(start, end), this.#firstLine + start);
    };
    for (const [index, line] of lines.entries()) {
      const swallowed = index > 0 && isWholeValue(line.trimEnd()) ? tryParseJson(line) : undefined;
      if (swallowed === undefined) continue;
      reportUpTo(index);
      this.#emit(swallowed, this.#firstLine + index);
      start = index + 1;
    }
    reportUpTo(lines.length);
  }

  #damaged(lines: string[], line: number): void {
    const text = lines.join('\n');
    if (lines.length === 1 && !this.#foundAny && this.#lastBadLine === 0) this.#loneBadLine ??= { text, line };
    else if (lines.length === 1 || !this.#salvage(text, line)) this.#badLines(line, line + lines.length - 1);
  }

  #salvage(text: string, firstLine: number): boolean {
    const salvaged = salvage(text);
    if (salvaged === undefined) return false;
    for (const line of salvaged.droppedAtLines.map((lines) => firstLine + lines)) {
      this.#sink.problem({
        message: `An item that starts on line ${line} is cut off or is not valid JSON, and was skipped.`,
        line,
        unreadable: 1,
      });
    }
    if (salvaged.droppedAtLines.length === 0) {
      const message = `The JSON that starts on line ${firstLine} is cut off or damaged. Its complete items were read.`;
      this.#sink.problem({ message, line: firstLine });
    }
    this.#foundAny = true;
    this.#sink.record(salvaged.value, firstLine);
    return true;
  }

  #emit(value: unknown, line: number): void {
    this.#reportLoneBadLine();
    this.#foundAny = true;
    this.#sink.record(value, line);
  }

  #reportLoneBadLine(): void {
    if (this.#loneBadLine === undefined) return;
    const { line } = this.#loneBadLine;
    this.#loneBadLine = undefined;
    this.#badLines(line, line);
  }

  #badLines(first: number, last: number): void {
    if (last <= this.#lastBadLine) return;
    this.#lastBadLine = last;
    const message =
      first === last
        ? `Line ${first} is cut off or is not valid JSON, and was skipped.`
        : `Lines ${first} to ${last} are cut off or are not valid JSON, and were skipped.`;
    this.#sink.problem({ message, line: first, unreadable: last - first + 1 });
  }
}
