import type { TraceEvent } from '../../model/events.ts';
import { addTo } from '../../model/maps.ts';
import { FIELDS, type Test } from './conditions.ts';
import { occursIn } from './payload.ts';

/** A quote that is still open runs to the end, so that a phrase matches while it is being typed. */
const TERM = /(-(?=[^\s-]))?(?:([a-z]+):)?(?:"((?:\\"|[^"])*)"?|(\S*))/gi;
const MAX_QUERY_LENGTH = 1000;

export interface Term {
  /** As typed. */
  source: string;
  isNegated: boolean;
  /** Absent for free text. */
  field?: string;
  value: string;
  isQuoted: boolean;
}

export interface Query {
  /** The words and phrases that a match holds, for highlighting. Case does not count. */
  words: readonly string[];
  /** What is wrong with the first term that was left out, for the user. */
  problem: string | undefined;
  /** No term is usable, so there is nothing to filter by. */
  isEmpty: boolean;
  test: Test;
}

export function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  for (const [source, minus, name, quoted, bare = ''] of text.matchAll(TERM)) {
    const isNegated = minus !== undefined;
    const isQuoted = quoted !== undefined;
    const value = quoted?.replaceAll('\\"', '"') ?? bare;
    const field = name?.toLowerCase();
    if (field !== undefined && FIELDS.has(field)) terms.push({ source, isNegated, field, value, isQuoted });
    // Any other colon is part of a word, as in a URL.
    else if (source !== '') terms.push({ source, isNegated, value: name ? `${name}:${value}` : value, isQuoted });
  }
  return terms;
}

/** The source of a regular expression for a word. Rows show text on one line, so a space stands for any white space. */
export function wordPattern(word: string): string {
  return word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/\s+/g, '\\s+');
}

function wordTest(word: string): Test {
  const pattern = new RegExp(wordPattern(word), 'i');
  // Part of an id would match by chance.
  return (event) => ('id' in event && event.id === word) || occursIn(event, pattern);
}

/** Never throws: a term that makes no sense is left out, and named in `problem`. */
export function parseQuery(text: string): Query {
  let problem = text.length > MAX_QUERY_LENGTH ? `A query may have at most ${MAX_QUERY_LENGTH} characters.` : undefined;
  const words: string[] = [];
  const cheap: Test[] = [];
  const costly: Test[] = [];
  const alternatives = new Map<string, Test[]>();
  for (const { isNegated, field: name = '', value, isQuoted } of problem === undefined ? termsOf(text) : []) {
    const field = FIELDS.get(name);
    const word = value.trim();
    const test = word === '' ? undefined : field ? field.read(word.toLowerCase(), isQuoted) : wordTest(word);
    if (test === undefined) problem ??= field && `${name}: takes ${field.takes}.`;
    else if (field?.isSingle && !isNegated) addTo(alternatives, name, test);
    else (field ? cheap : costly).push(isNegated ? (event) => !test(event) : test);
    if (test && !field && !isNegated) words.push(word);
  }
  for (const tests of alternatives.values()) cheap.push((event) => tests.some((test) => test(event)));
  const all = [...cheap, ...costly];
  return { words, problem, isEmpty: all.length === 0, test: (event: TraceEvent) => all.every((test) => test(event)) };
}
