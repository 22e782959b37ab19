/**
 * How much of a value may differ between two runs that did the same thing. What was `said` (prompts, answers and
 * arguments) was chosen, so little of it is noise. What was `observed` also holds clock readings and timings, and in a
 * runtime's `bookkeeping` every id and measurement is new each time.
 */
export type Tolerance = 'exact' | 'said' | 'observed' | 'bookkeeping';

const HEX = '[0-9a-fA-F]';
/** A credential in the shape of a UUID is not an id. */
const UUID = String.raw`\b${HEX}{8}(?:-${HEX}{4}){3}-${HEX}{12}\b(?<!(?:[kK]ey|KEY|[tT]oken|TOKEN|[sS]ecret|SECRET|[pP]assword|PASSWORD|[bB]earer|[aA]uth\w{0,9})\W{1,6}.{36})`;
const GENERATED_ID = String.raw`\b(?:call|toolu|srvtoolu|msg|req|resp|run|fc|rs|chatcmpl)[_-](?=[A-Za-z]{0,64}\d)[A-Za-z0-9]{16,64}\b`;
const DAY = String.raw`\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d`;
const ZONE = String.raw`(?:Z|[+-]\d\d:?\d\d)?`;
/** People and models choose times on the minute; a clock is rarely read on one. */
const CLOCK_READING = String.raw`${DAY}:(?!00(?![.,]0{0,8}[1-9]))\d\d(?:[.,]\d{1,9})?${ZONE}`;
const ANY_TIME = String.raw`${DAY}:\d\d(?:[.,]\d{1,9})?${ZONE}|\b(?:[A-Z][a-z]{2}, \d\d? [A-Z][a-z]{2} \d{4} )?(?<!:)[0-2]\d:[0-5]\d:[0-5]\d(?:[.,]\d{1,9})?\b(?!:\w)`;
const TIMING = String.raw`\b\d{1,9}(?:\.\d{1,9})? ?(?:ms|[µμ]s|ns)\b|\b(?:\d{1,4}m ?)?\d{1,9}\.\d{1,9} ?(?:s|secs?|seconds)\b|\b(?<=\b(?:in|took) )\d{1,9}s\b|\b(?<=duration_ms:? )\d[\d.]{0,20}`;
const ADDRESS = String.raw`\b0x(?<= at 0x)${HEX}{8,16}\b`;

const SAID = [UUID, GENERATED_ID, CLOCK_READING].join('|');
const OBSERVED = [UUID, GENERATED_ID, ANY_TIME, TIMING, ADDRESS].join('|');

/** The source of a pattern, without groups, for what is ignored within a text. */
export const VOLATILE_TEXT: Record<Tolerance, string> = {
  exact: '(?!)',
  said: SAID,
  observed: OBSERVED,
  bookkeeping: OBSERVED,
};

const [SAID_TEXT, OBSERVED_TEXT] = [new RegExp(SAID, 'g'), new RegExp(OBSERVED, 'g')];
/** Every match of those has one of these, which are much quicker to look for. */
const MAY_BE_VOLATILE = /\d(?:[:.]\d| ?[mµμn]?s\b)|[_-](?:[\da-f]{4}-|[a-z\d]{16})| 0x|duration_ms/i;
/** Stands for anything volatile. */
const WILDCARD = '\uffff';

export function withoutVolatile(text: string, tolerance: Tolerance): string {
  if (tolerance === 'exact' || !MAY_BE_VOLATILE.test(text)) return text;
  return text.replace(tolerance === 'said' ? SAID_TEXT : OBSERVED_TEXT, WILDCARD);
}

// Names are matched as words joined by underscores. An `order_id` or a `start_time` says what a call is about.
const SAID_NAME = /(?:^|_)(?:(?:trace|span|request|call|tool_use|correlation)_?id|timestamp)$|^ts$/;
const OBSERVED_NAME =
  /(?:^|_)(?:(?:session|run|response|invocation|execution)_?id|uuid|pid|(?:created|updated|modified|started|finished|ended|completed|generated|fetched)_at|(?:elapsed|latency|took|uptime)(?:_[a-z]+)?|(?:duration|time)_(?:ms|us|ns|millis|s|sec|seconds)|(?:wall|response|execution)_time)$/;
const BOOKKEEPING_NAME =
  /(?:^|_)(?:ids?|time|duration|created|port|cost|usd|ms|attempt|tokens|token_count|usage|fingerprint)$|(?:^|_)(?:usage|token_count)_/;
const CREDENTIAL_NAME = /key$|token$|secret|password|auth/;

function wordsOf(name: string): string {
  return name
    .slice(-80)
    .replace(/(?<=[a-z\d])(?=[A-Z])|[-. ]/g, '_')
    .toLowerCase();
}

/** The tolerance for what is held under a name, or undefined if that is ignored altogether. */
export function toleranceUnder(name: string, tolerance: Tolerance): Tolerance | undefined {
  if (tolerance === 'exact') return tolerance;
  const words = wordsOf(name);
  const isVolatile =
    SAID_NAME.test(words) ||
    (tolerance !== 'said' && OBSERVED_NAME.test(words)) ||
    (tolerance === 'bookkeeping' && BOOKKEEPING_NAME.test(words));
  return isVolatile ? undefined : CREDENTIAL_NAME.test(words) ? 'exact' : tolerance;
}
