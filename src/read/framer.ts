import { tryParseJson } from '../json/parse.ts';
import { closingQuote } from '../json/strings.ts';
import { checkRecordLength, MAX_RECORD_LENGTH } from './limits.ts';
import { isIndented, ValueFramer, type RecordSink } from './value-framer.ts';

const SSE_FIELD = /^\uFEFF?(?:(data)|(event|id|retry)|): ?/;

const SAMPLED = 1 << 17;

/** No single document has a line that ends an object followed by one that starts another. */
function isJsonLines(text: string): boolean {
  const end = text.slice(0, SAMPLED).indexOf('\n');
  return end > 0 && text[end + 1] === '{' && text[end - (text[end - 1] === '\r' ? 2 : 1)] === '}';
}

/** Turns text, in chunks of any size, into records: JSON, JSON Lines, back-to-back JSON or server-sent events. */
export class Framer {
  readonly #sink: RecordSink;
  readonly #values: ValueFramer;
  #partialLine = '';
  #lineNumber = 0;
  #isEventStream = false;
  #hasPlainLines = false;
  /** Lines that start with a colon: comments if an event stream follows, and otherwise JSON whose start is cut off. */
  readonly #colonLines: number[] = [];

  constructor(sink: RecordSink) {
    this.#sink = sink;
    this.#values = new ValueFramer(sink);
  }

  write(chunk: string): void {
    let start = 0;
    for (let end = chunk.indexOf('\n'); end !== -1; end = chunk.indexOf('\n', start)) {
      this.#line(this.#extendLine(chunk.slice(start, end)));
      this.#partialLine = '';
      start = this.#values.skims ? this.#skim(chunk, end + 1) : end + 1;
    }
    this.#partialLine = this.#extendLine(chunk.slice(start));
    this.#values.endChunk();
  }

  /** Reads a text that is complete in itself. One indented document is parsed without looking for its end first. */
  writeWhole(text: string): void {
    const document = text.length > MAX_RECORD_LENGTH || isJsonLines(text) ? undefined : tryParseJson(text.trim());
    if (typeof document === 'object' && document !== null) {
      this.#lineNumber += text.slice(0, text.search(/\S/)).split('\n').length;
      this.#sink.record(document, this.#lineNumber);
      return;
    }
    this.write(text);
    this.end();
  }

  /** For a file that may still grow: reads a last line that has no line break yet, if it stops after a bracket. */
  settle(): void {
    const line = this.#partialLine;
    if (!line.endsWith('}') && !line.endsWith(']')) return;
    for (let quote = line.indexOf('"'); quote !== -1; quote = line.indexOf('"', quote + 1))
      if ((quote = closingQuote(line, quote)) === -1) return;
    this.#line(line);
    this.#values.scanSkimmed();
    this.#partialLine = '';
    // Whatever follows is on the same line.
    this.#lineNumber--;
  }

  end(): void {
    if (this.#partialLine !== '') this.#line(this.#partialLine);
    this.#partialLine = '';
    if (this.#hasPlainLines) this.#reportColonLines();
    this.#values.end();
  }

  /** Passes on the whole, indented lines from `start` on in one piece. Returns where they end. */
  #skim(chunk: string, start: number): number {
    const firstLine = this.#lineNumber + 1;
    let next = start;
    for (let end; isIndented(chunk, next) && (end = chunk.indexOf('\n', next)) !== -1; next = end + 1)
      this.#lineNumber++;
    if (next > start) this.#values.skim(chunk.slice(start, next - 1), firstLine);
    return next;
  }

  #extendLine(piece: string): string {
    checkRecordLength(this.#partialLine.length + piece.length, this.#lineNumber + 1);
    return this.#partialLine + piece;
  }

  /** No line of JSON starts like a named server-sent field, so captures need no mode of their own. */
  #line(text: string): void {
    this.#lineNumber++;
    const isJson = text.startsWith('{');
    const field = isJson ? null : SSE_FIELD.exec(text);
    if (field === null) {
      if (isJson || text.trim() !== '') this.#notePlainLine();
      return this.#values.line(text, this.#lineNumber);
    }
    if ((field[1] ?? field[2]) !== undefined) {
      this.#isEventStream = true;
      this.#colonLines.length = 0;
    } else if (!this.#isEventStream) {
      if (this.#values.isOpen) return this.#values.line(text, this.#lineNumber);
      this.#colonLines.push(this.#lineNumber);
    }
    const data = field[1] === undefined ? '' : text.slice(field[0].length);
    this.#values.line(data.startsWith('[DONE]') ? '' : data, this.#lineNumber);
  }

  #notePlainLine(): void {
    this.#hasPlainLines = true;
    if (this.#colonLines.length > 0) this.#reportColonLines();
  }

  #reportColonLines(): void {
    for (const number of this.#colonLines.splice(0)) this.#values.line(':', number);
  }
}

export interface Body {
  records: unknown[];
  cutOff: boolean;
}

/** The records in an HTTP body inside a log. A stream may be cut off at its end; anything worse gives undefined. */
export function recordsIn(text: string): Body | undefined {
  const records: unknown[] = [];
  let problems = 0;
  new Framer({ record: (value) => records.push(value), problem: () => problems++ }).writeWhole(text);
  return records.length > 0 && problems <= 1 ? { records, cutOff: problems > 0 } : undefined;
}
