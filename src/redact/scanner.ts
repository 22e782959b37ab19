import { CONTROL, TERMINAL_SEQUENCE } from '../view/plain-text.ts';
import { Cues } from './cues.ts';
import { MASK_START, maskOf, type Rule, type Scan, type Secret } from './rule.ts';
import { builtInRules } from './rules/index.ts';
import { isEncodedFile, LONG_BASE64, LONGEST_TOKEN } from './rules/long-base64.ts';

const SPELLED_SEQUENCE = /\\{1,8}(?:u001[bB]|x1[bB]|033)\[[0-?]{0,64}[ -/]{0,8}[@-~]/;
/** What would not be shown: escape sequences, also as JSON spells them, and controls other than a line's end. */
const UNSEEN = new RegExp(`${TERMINAL_SEQUENCE.source}|${SPELLED_SEQUENCE.source}|${CONTROL.source}(?<!\\r)`, 'g');
const SPELLED_STARTS = ['\\u001b', '\\x1b', '\\033'];
const COLOUR = String.raw`\x1b\[[\d;]{0,32}[mK]`;
const COLOURS = new RegExp(COLOUR, 'g');
/** Any other escape sequence, or colour codes without which a long word would run into its neighbour. */
const MORE_THAN_COLOUR = new RegExp(
  String.raw`\x1b(?:(?!${COLOUR.slice(4)})|(?<=\w.)(?<!${COLOUR}.)(?:(?<=[\w.]{12}.)(?:\x1b?${COLOUR.slice(4)}){1,8}\w|(?:\x1b?${COLOUR.slice(4)}){1,8}\w[\w.:/-]{7}))`,
);
const SHORTEST_SECRET = 8;
const LONGEST_MASK = 40;
/** Where secrets run together, masking one can uncover the next. The limit keeps the time linear. */
const MAX_PASSES = 4;
const NONE: readonly Secret[] = [];

/** Sorts secrets, and joins those that overlap. */
export function mergeSecrets(secrets: readonly Secret[]): Secret[] {
  const merged: Secret[] = [];
  for (const secret of secrets.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (last !== undefined && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else merged.push({ ...secret });
  }
  return merged;
}

/** `secrets` are in order and apart. */
export function replaceSecrets(
  text: string,
  secrets: readonly Secret[],
  mask: (rule: string) => string = maskOf,
): string {
  let masked = '';
  let copied = 0;
  for (const { rule, start, end } of secrets) {
    masked += text.slice(copied, start) + mask(rule);
    copied = end;
  }
  return masked + text.slice(copied);
}

/** Moves secrets that were found in a text less its unseen parts to their places in the whole text. */
function restorePlaces(text: string, unseen: RegExp, secrets: readonly Secret[]): Secret[] {
  if (secrets.length === 0) return [];
  const gaps = text.matchAll(unseen);
  let gap = gaps.next().value;
  let shift = 0;
  const placeOf = (index: number): number => {
    for (; gap !== undefined && gap.index <= index + shift; gap = gaps.next().value) shift += gap[0].length;
    return index + shift;
  };
  return secrets.map(({ rule, start, end }) => ({ rule, start: placeOf(start), end: placeOf(end - 1) + 1 }));
}

function startsInMask(text: string, start: number): boolean {
  return text.slice(Math.max(0, start - 2), start + MASK_START.length).includes(MASK_START);
}

/** The user's pattern may well match a word of a mask. */
function liesInMask(text: string, start: number, end: number): boolean {
  const floor = Math.max(0, start - LONGEST_MASK);
  for (const { index, 0: mask } of text.slice(floor, start + LONGEST_MASK).matchAll(/\[REDACTED:\w+\]/g))
    if (floor + index <= start && end <= floor + index + mask.length) return true;
  return false;
}

/** What a scanner looks for besides the built-in rules, and whom it tells. */
export interface Policy {
  /** Without cues. */
  rules: readonly Rule[];
  hidesFile(path: string): boolean;
  /** Hears of each secret that is masked. */
  note(rule: string, secret: string): void;
}

/** Leaves out some of what the rules find. */
export type SecretFilter = (rule: string, secret: string) => boolean;

let cues: Cues | undefined;

/** Finds and masks the secrets in texts. */
export class Scanner implements Scan {
  readonly policy: Policy;
  text = '';
  readonly #rules: readonly Rule[];
  /** The ranks of the rules that have no cues. A rule's rank is its place in the list. */
  readonly #uncued: readonly number[];
  readonly #shortest: number;
  readonly #resumeAt = new Int32Array(builtInRules.length);
  #rank = 0;
  /** The last text searched may have parts that would not be shown. */
  #mayHide = false;
  #isResumed = false;
  #found: (Secret & { rank: number })[] | undefined;

  constructor(policy: Policy) {
    this.policy = policy;
    this.#rules = [...builtInRules, ...policy.rules];
    this.#uncued = this.#rules.flatMap((rule, rank) => (rule.cues === undefined ? rank : []));
    this.#shortest = policy.rules.length > 0 ? 1 : SHORTEST_SECRET;
  }

  /** In order and apart. */
  find(text: string, accepts?: SecretFilter): readonly Secret[] {
    if (text.length < this.#shortest) return NONE;
    // Coloured output is common enough to be worth one search in place of two.
    if (text.includes('\x1b') && !MORE_THAN_COLOUR.test(text))
      return restorePlaces(text, COLOURS, this.find(text.replace(COLOURS, ''), accepts));
    const secrets = this.#findLiterally(text, accepts);
    if (!this.#mayHide) return secrets;
    const visible = text.replace(UNSEEN, '');
    if (visible.length === text.length) return secrets;
    const hidden = restorePlaces(text, UNSEEN, this.#findLiterally(visible, accepts));
    const ends = new Set(secrets.map(({ end }) => end));
    // A stray escape character in front of a mask reads as a sequence that ends inside it. And without the colour code
    // between them, a word and the key after it read as one token.
    const isNew = ({ rule, start, end }: Secret): boolean =>
      !startsInMask(text, start) && !(rule === LONG_BASE64 && ends.has(end));
    return mergeSecrets([...secrets, ...hidden.filter(isNew)]);
  }

  mask(text: string, accepts?: SecretFilter): string {
    let masked = text;
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const secrets = this.find(masked, accepts);
      if (secrets.length === 0) break;
      this.note(masked, secrets);
      masked = replaceSecrets(masked, secrets);
    }
    return masked;
  }

  note(text: string, secrets: readonly Secret[]): void {
    for (const { rule, start, end } of secrets) this.policy.note(rule, text.slice(start, end));
  }

  found(start: number, end: number): void {
    const rank = this.#rank;
    if (rank < builtInRules.length || !liesInMask(this.text, start, end))
      (this.#found ??= []).push({ rule: this.#rules[rank]?.id ?? '', start, end, rank });
  }

  hidesFile(path: string): boolean {
    return this.policy.hidesFile(path);
  }

  readonly #tryRule = (rank: number, index: number): void => {
    const rule = builtInRules[rank];
    if (rule === undefined) this.#mayHide = true;
    else if (index >= (this.#resumeAt[rank] ?? 0)) {
      this.#rank = rank;
      const resumeAt = rule.find(this, index);
      this.#resumeAt[rank] = resumeAt > index ? resumeAt : 0;
      this.#isResumed ||= resumeAt > index;
    }
  };

  #findLiterally(text: string, accepts: SecretFilter | undefined): readonly Secret[] {
    this.text = text;
    if (this.#isResumed) this.#resumeAt.fill(0);
    this.#isResumed = this.#mayHide = false;
    cues ??= new Cues([...builtInRules.map((rule) => rule.cues ?? []), SPELLED_STARTS]);
    const isFile = isEncodedFile(text);
    if (!isFile && cues.search(text, this.#tryRule)) this.#mayHide = true;
    for (const rank of this.#uncued)
      if (!isFile || text.length <= LONGEST_TOKEN || rank >= builtInRules.length)
        this.#rules[(this.#rank = rank)]?.find(this, 0);
    const found = this.#found;
    this.#found = undefined;
    this.text = '';
    if (found === undefined) return NONE;
    const kept = found.filter(({ rule, start, end }) => accepts?.(rule, text.slice(start, end)) ?? true);
    return mergeSecrets(kept.sort((a, b) => a.rank - b.rank));
  }
}
