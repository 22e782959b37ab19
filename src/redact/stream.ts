import { TERMINAL_SEQUENCE } from '../view/plain-text.ts';
import { maskOf } from './rule.ts';
import { LONGEST_KEY } from './rules/private-key.ts';
import type { Scanner } from './scanner.ts';

/** How much of what has gone out is searched again with what follows, for the name in front of a value. */
const CONTEXT = 512;
/** A line that grows beyond this goes out in parts. */
const LONGEST_LINE = 16_384;
/** Small enough to stay in the processor's cache, and in the young generation of the heap. */
const PORTION = 32_768;
const LONGEST_WORD = 8192;
// eslint-disable-next-line no-control-regex -- an escape sequence that is not yet complete
const OPEN_SEQUENCE = /\x1b(?:\[[0-?]{0,64})?$/;
const KEY_START = /-----BEGIN [A-Z\d ]{0,24}PRIVATE KEY/y;

/** Where the last word starts, which may be half a secret. Colour codes are part of a word, and cursor moves end it. */
function startOfLastWord(text: string): number {
  const floor = Math.max(0, text.length - LONGEST_WORD);
  const tail = text
    .slice(floor)
    .replace(OPEN_SEQUENCE, ({ length }) => '\0'.repeat(length))
    .replace(TERMINAL_SEQUENCE, (sequence) => (/[mK]$/.test(sequence) ? '\0' : ' ').repeat(sequence.length));
  let start = tail.length;
  while (start > 0 && /[!-~\0\ud800-\udbff]/.test(tail.charAt(start - 1)) && !isPair(tail, start - 1)) start--;
  // Dots and bars of progress go out as they come.
  const first = tail.slice(start).search(/[\w\ud800-\udbff]/);
  return floor + (first === -1 ? tail.length : start + first);
}

function isPair(text: string, index: number): boolean {
  return (text.codePointAt(index) ?? 0) > 0xffff;
}

/** Masks text that arrives in chunks, however they are cut. It holds back the last line until that is complete. */
export class RedactingStream {
  readonly #scanner: Scanner;
  readonly #values: readonly string[];
  /** The end of what has gone out, as it came in, and then what is held. */
  #text = '';
  /** Where the held part starts. */
  #from = 0;
  /** The context ends in a secret whose mask has gone out. */
  #inSecret = false;

  constructor(scanner: Scanner, values: readonly string[]) {
    this.#scanner = scanner;
    this.#values = values;
  }

  /** Takes the next chunk, and returns the masked text that is ready. */
  write(chunk: string): string {
    let masked = '';
    for (let start = 0; start < chunk.length; start += PORTION)
      masked += this.#take(chunk.slice(start, start + PORTION));
    return masked;
  }

  #take(chunk: string): string {
    this.#text += chunk;
    let inChunk = chunk.length;
    while (inChunk > 0 && !'\r\n'.includes(chunk.charAt(inChunk - 1))) inChunk--;
    const lineLength = inChunk === 0 ? this.#text.length - this.#from : chunk.length - inChunk;
    if (lineLength > LONGEST_LINE) return this.flush();
    return inChunk === 0 ? '' : this.#release(this.#beforeOpenKey(this.#text.length - lineLength), true);
  }

  /**
   * For when the stream goes idle, as at a prompt: returns all that is held but for a last word, or the start of a
   * known value, that could turn out to be part of a secret.
   */
  flush(): string {
    const held = this.#text.slice(this.#from);
    let end = startOfLastWord(held);
    for (const value of this.#values) {
      let start = held.indexOf(value.charAt(0), held.length - value.length + 1);
      while (start !== -1 && !value.startsWith(held.slice(start))) start = held.indexOf(value.charAt(0), start + 1);
      if (start !== -1) end = Math.min(end, start);
    }
    return this.#release(this.#beforeOpenKey(this.#from + end));
  }

  /** Returns the rest. */
  end(): string {
    const rest = this.#release(this.#text.length);
    this.#text = '';
    this.#from = 0;
    this.#inSecret = false;
    return rest;
  }

  /** The opening line of a private key waits for the first lines of its body, without which it is no secret. */
  #beforeOpenKey(end: number): number {
    const floor = Math.max(this.#from, end - CONTEXT);
    const tail = this.#text.slice(floor, end + CONTEXT);
    const start = tail.lastIndexOf('-----BEGIN ', end - floor - 1);
    KEY_START.lastIndex = start;
    const isOpen =
      start !== -1 && KEY_START.test(tail) && !/[A-Za-z\d+/]{40}|-----END/.test(tail.slice(start, end - floor));
    return isOpen ? floor + start : end;
  }

  #release(end: number, mayWait = false): string {
    const text = this.#text;
    const from = this.#from;
    if (end === from) return '';
    const secrets = this.#scanner.find(text).filter(({ start }) => start < end);
    const last = secrets.at(-1);
    const endsInSecret = last !== undefined && text.slice(last.end, end).trim() === '';
    // The break after a secret waits for the next line, which may continue it.
    const to = mayWait && endsInSecret && last.end < end && end - last.end <= 2 ? Math.max(from, last.end) : end;
    let masked = '';
    let copied = from;
    for (const secret of secrets) {
      if (secret.end <= from) continue;
      if (secret.start >= from || !this.#inSecret) {
        masked += text.slice(copied, Math.max(copied, secret.start)) + maskOf(secret.rule);
        this.#scanner.note(text, [secret]);
      }
      copied = Math.min(secret.end, to);
    }
    // The rest of a secret that may go on, such as a key's next line, is known only by its start.
    const open = last !== undefined && last.end > to - CONTEXT ? last : undefined;
    const kept = text.slice(Math.max(0, Math.min(open?.start ?? to, to) - CONTEXT), to);
    const context = kept.length > LONGEST_KEY ? kept.slice(0, 2 * CONTEXT) + kept.slice(-CONTEXT) : kept;
    this.#inSecret = endsInSecret && (last.end > from || this.#inSecret);
    this.#text = context + text.slice(to);
    this.#from = context.length;
    return masked + text.slice(copied, to);
  }
}
