// The contents of a secret file come back in raw records, spans and resent history, escaped or with lines numbered.
import { addTo } from '../../model/maps.ts';
import { MASK_START, type Rule, type Scan } from '../rule.ts';
import { SECRET_FILE } from '../rules/secret-patch.ts';
import { looksGenerated, looksRandom, secrecyOf } from '../secret-names.ts';

/** Texts are looked up by their first characters, five bits of each. */
const START = 6;
/** A shorter text could stand anywhere by chance, so it counts only as a whole string. */
const SHORTEST = 8;
/** Longer texts are cut up, which bounds the work at each place in a search. */
const LONGEST = 96;
const LINE_NUMBER = /^ *\d+(?:\t|→|\| ?|: ?)/gm;
/** What agents put around a command's output. */
const FRAMING =
  /^(?:Exit code|Wall time|Output:|Process exited|Chunk ID|Original token|Total output|@@|<\/?\w+>$).*\n?/gm;
const ASSIGNMENT = /([\w-]{1,80})["']? ?[=:] ?["']?([^\s"',]+)/;
const BETWEEN_LINES = /^(?:[\s\d→+-]|\\+[nrt])*$/;

const roll = (hash: number, code: number): number => ((hash << 5) ^ code) & 0x3fffffff;
const bucketOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> 16;

export class Copies implements Rule {
  readonly id = SECRET_FILE;
  readonly #texts = new Set<string>();
  readonly #short = new Set<string>();
  readonly #buckets = new Uint8Array(2 ** 16);
  readonly #lengths = new Map<number, number[]>();

  /** Learns all of a file or some of it: the whole, each line that may hold a secret, and each generated value. */
  learn(contents: string): void {
    if (contents.startsWith(MASK_START)) return;
    const bare = (contents.split('<system-reminder>')[0] ?? '').replace(FRAMING, '').replace(LINE_NUMBER, '').trim();
    if (bare.length < 4) return;
    if (bare.length < SHORTEST) {
      for (const text of [bare, contents]) this.#short.add(text);
      this.#addEscaped(JSON.stringify(contents));
    }
    for (const whole of new Set([contents, bare])) if (whole.length >= SHORTEST) this.#addEscaped(whole);
    for (const given of bare.split('\n')) {
      const line = given.replace(/^[+-](?!-)/, '').trim();
      if (line.length < SHORTEST || (/\s/.test(line) && !/[=:]/.test(line))) continue;
      this.#addEscaped(line);
      const [, name = '', value = ''] = ASSIGNMENT.exec(line) ?? [];
      if (looksRandom(value) || (looksGenerated(value) && secrecyOf(name))) this.#addEscaped(value);
    }
  }

  find(scan: Scan): number {
    const { text } = scan;
    if (text.length < 2 * SHORTEST && this.#short.has(text)) scan.found(0, text.length);
    let start = 0;
    let end = 0;
    for (let index = 0, hash = 0; index < text.length; index++) {
      hash = roll(hash, text.charCodeAt(index) & 31);
      if (this.#buckets[bucketOf(hash)] === 0) continue;
      const at = index + 1 - START;
      for (const length of this.#lengths.get(hash) ?? []) {
        if (at + length <= end || !this.#texts.has(text.slice(at, at + length))) continue;
        if (end === 0 || (at > end && (at > end + 16 || !BETWEEN_LINES.test(text.slice(end, at))))) {
          if (end > 0) scan.found(start, end);
          start = at;
        }
        end = at + length;
      }
    }
    if (end > 0) scan.found(start, end);
    return text.length;
  }

  /** As it is, in JSON, and in JSON inside that. */
  #addEscaped(text: string): void {
    const once = JSON.stringify(text).slice(1, -1);
    for (const form of new Set([text, once, JSON.stringify(once).slice(1, -1)]))
      for (let start = 0; start < form.length; start += LONGEST)
        this.#add(form.slice(Math.max(0, Math.min(start, form.length - LONGEST)), start + LONGEST));
  }

  #add(text: string): void {
    let hash = 0;
    for (let index = 0; index < START; index++) hash = roll(hash, text.charCodeAt(index) & 31);
    this.#texts.add(text);
    this.#buckets[bucketOf(hash)] = 1;
    if (!this.#lengths.get(hash)?.includes(text.length)) addTo(this.#lengths, hash, text.length);
  }
}
