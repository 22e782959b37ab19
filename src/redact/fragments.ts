// A stream cuts text anywhere, so no single one of its raw records need hold enough of a secret to be recognised.
// Whatever the vendor, the fragments of one text are at one path in successive records or list items.
import { asList, asObject, asString, isList, isObject, type JsonObject } from '../json/values.ts';
import type { TraceEvent } from '../model/events.ts';
import { addTo } from '../model/maps.ts';
import { maskPiece, shareSecrets, type Piece } from './pieces.ts';
import { maskOf, type Secret } from './rule.ts';

/** A shorter fragment may equal some whole value by chance. */
const SURELY_WHOLE = 16;
/** Neighbours that start alike for this long are values of one kind, such as URLs, and no parts of one text. */
const COMMON_START = 8;
/** Keeps a joined text well below the longest that a string can be. */
const LONGEST_TEXT = 2 ** 26;
const LABEL = /^(?:type|role|id)$|_id$|[a-z]Id$|[uU]uid$/;
/** In a record that is no chunk of a stream, a longer string is a whole text. */
const LONGEST_ITEM = 1024;
/** From this many containers on, a record is watched for cycles. */
const LARGE_RECORD = 256;

interface Fragment extends Piece {
  holder: JsonObject;
  key: string;
  record: number;
}

/** One path into the records. The items of a list share its path. */
interface Channel {
  below: Map<string | number, Channel>;
  /** Absent for the fields that name or label a record. */
  fragments?: Fragment[];
  /** The last fragment continues nothing. */
  isLastAlone?: boolean;
}

export interface FragmentSearch {
  find(text: string): readonly Secret[];
  /** The event that a record belongs to. */
  ownerOf(record: number): TraceEvent | undefined;
  /** Whether an event holds all of this text. Nothing continues one, or a secret at its end would take the next word with it. */
  isWhole(text: string): boolean;
}

/** The masked copies of objects that hold part of a streamed secret, and the records that they are in. */
export class StandIns extends Map<object, object> {
  readonly records = new Set<number>();
}

/** One that neither continues a text nor is continued makes way for the next, so values of one kind take no room. */
function addFragment(channel: Channel, fragment: Fragment): void {
  const { fragments } = channel;
  if (fragments === undefined) return;
  const last = fragments[fragments.length - 1];
  const isAlone = last === undefined || startAlike(last.text, fragment.text);
  if (last !== undefined && isAlone && channel.isLastAlone) fragments[fragments.length - 1] = fragment;
  else fragments.push(fragment);
  channel.isLastAlone = isAlone;
}

/** The strings in the records, in order, by their path and by the index of their choice, block or call. */
function fragmentsByPath(records: readonly unknown[], search: FragmentSearch): Fragment[][] {
  const root: Channel = { below: new Map() };
  const paths: Fragment[][] = [];
  const step = ({ below }: Channel, key: string | number): Channel => {
    let channel = below.get(key);
    if (channel === undefined) {
      below.set(key, (channel = { below: new Map(), fragments: undefined, isLastAlone: true }));
      if (!LABEL.test(String(key))) paths.push((channel.fragments = []));
    }
    return channel;
  };
  const holders: unknown[] = [];
  const channels: Channel[] = [];
  for (let record = 0; record < records.length; record++) {
    const owner = search.ownerOf(record);
    const whole = owner !== undefined && 'text' in owner ? owner.text : undefined;
    const mayBeChunk = owner === undefined || owner.merged !== undefined || /output|unknown/.test(owner.kind);
    const longest = mayBeChunk ? Infinity : LONGEST_ITEM;
    let seen: Set<object> | undefined;
    let count = 1;
    holders[0] = records[record];
    for (let next = 0; next < count; next++) {
      const holder = holders[next];
      const outer = channels[next] ?? root;
      if (typeof holder !== 'object' || holder === null) continue;
      if (next >= LARGE_RECORD && (seen ??= new Set()).size === seen.add(holder).size) continue;
      if (isList(holder)) {
        for (const item of holder) {
          if (typeof item !== 'object') continue;
          holders[count] = item;
          channels[count++] = outer;
        }
        continue;
      }
      const fields = holder as JsonObject;
      // A chunk of a terminal recording names its stream, and an attribute its key.
      const place = typeof fields.index === 'number' ? fields.index : asString(fields.stream ?? fields.key);
      const channel = place === undefined ? outer : step(outer, place);
      for (const key in fields) {
        const text = fields[key];
        if (typeof text === 'object') {
          holders[count] = text;
          channels[count++] = step(channel, key);
        } else if (
          typeof text === 'string' &&
          text !== '' &&
          text.length <= longest &&
          (text !== whole || text.length < SURELY_WHOLE)
        )
          addFragment(step(channel, key), { holder: fields, key, text, record });
      }
    }
  }
  return paths.filter(({ length }) => length > 1);
}

function startAlike(first: string, second: string): boolean {
  if (first.length < COMMON_START || second.length < COMMON_START) return false;
  for (let index = 0; index < COMMON_START; index++)
    if (first.charCodeAt(index) !== second.charCodeAt(index)) return false;
  return true;
}

/** Searches each text that the fragments spell. */
function* secretsIn(
  fragments: readonly Fragment[],
  search: FragmentSearch,
  endsText?: (text: string) => boolean,
): Generator<[secrets: readonly Secret[], fragments: Fragment[]]> {
  let start = 0;
  let length = 0;
  for (let index = 0; index < fragments.length; index++) {
    const text = fragments[index]?.text ?? '';
    const next = fragments[index + 1]?.text;
    length += text.length;
    if (next !== undefined && length <= LONGEST_TEXT && !startAlike(text, next) && !endsText?.(text)) continue;
    if (index > start) {
      const parts = fragments.slice(start, index + 1);
      const secrets = search.find(parts.map((part) => part.text).join(''));
      if (secrets.length > 0) yield [secrets, parts];
    }
    start = index + 1;
    length = 0;
  }
}

/** Gives each fragment its share of the secrets. `endsText` is costly, so it is asked only where there are any. */
function markSecrets(fragments: Fragment[], search: FragmentSearch, endsText: (text: string) => boolean): void {
  for (const [, suspects] of secretsIn(fragments, search))
    for (const [secrets, parts] of secretsIn(suspects, search, endsText)) shareSecrets(secrets, parts);
}

/** Fragments are joined by owning event, where a text starts cleanly, and across events, since one chunk may feed several. */
export function maskFragments(records: readonly unknown[], search: FragmentSearch): StandIns {
  const standIns = new StandIns();
  for (const fragments of fragmentsByPath(records, search)) {
    markSecrets(fragments, search, (text) => text.length >= SURELY_WHOLE && search.isWhole(text));
    for (const owned of byOwner(fragments, search)) markSecrets(owned, search, (text) => search.isWhole(text));
    for (const fragment of fragments) {
      if (fragment.secrets === undefined) continue;
      const copy = (standIns.get(fragment.holder) ?? { ...fragment.holder }) as JsonObject;
      copy[fragment.key] = maskPiece(fragment);
      standIns.set(fragment.holder, copy).records.add(fragment.record);
    }
  }
  maskLogProbabilities(records, search, standIns);
  return standIns;
}

/** Leaves out the events that have a single record and a single fragment, as nearly all do. */
function byOwner(fragments: readonly Fragment[], search: FragmentSearch): Iterable<Fragment[]> {
  const groups = new Map<object | undefined, Fragment[]>();
  for (const [index, fragment] of fragments.entries()) {
    const { record } = fragment;
    const owner = search.ownerOf(record);
    const isAlone = fragments[index - 1]?.record !== record && fragments[index + 1]?.record !== record;
    if (!isAlone || owner === undefined || owner.merged !== undefined) addTo(groups, owner, fragment);
  }
  return groups.values();
}

/** Log probabilities spell a reply out again, token by token and byte by byte. */
function maskLogProbabilities(records: readonly unknown[], search: FragmentSearch, standIns: StandIns): void {
  const choices: [choice: JsonObject, record: number][] = [];
  for (const [index, record] of records.entries())
    for (const choice of asList(asObject(record)?.choices))
      if (isObject(choice) && isObject(choice.logprobs)) choices.push([choice, index]);
  const tokens = choices.flatMap(([{ logprobs }]) => asList(asObject(logprobs)?.content));
  if (search.find(tokens.map((entry) => asObject(entry)?.token).join('')).length === 0) return;
  for (const [choice, record] of choices)
    standIns.set(choice, { ...(standIns.get(choice) ?? choice), logprobs: maskOf('logprobs') }).records.add(record);
}
