import { tryParseJson } from '../json/parse.ts';
import { isList, isObject } from '../json/values.ts';
import type { Diagnostic } from '../model/trace.ts';
import { REMEMBERED_START } from './record-source.ts';

const LISTED_KEYS = 8;

function describeValue(value: unknown): string {
  if (isList(value)) {
    if (value.length === 0) return 'an empty array';
    return `an array whose first item is ${isList(value[0]) ? 'an array' : describeValue(value[0])}`;
  }
  if (!isObject(value)) return value === null || value === undefined ? String(value) : `a ${typeof value}`;
  const keys = Object.keys(value);
  if (keys.length === 0) return 'an empty object';
  // A key that is no plain name may be data, and the message may be pasted anywhere.
  const listed = keys.slice(0, LISTED_KEYS).map((key) => (/^[\w$@.-]{1,24}$/.test(key) ? key : '…'));
  return `an object with the ${keys.length === 1 ? 'key' : 'keys'} ${listed.join(', ')}${keys.length > LISTED_KEYS ? ' and more' : ''}`;
}

/** Says what was found in input that holds no trace. */
export function describeFinding(
  firstRecord: { value: unknown } | undefined,
  firstProblem: Diagnostic | undefined,
  start: string,
): string {
  const problem = firstProblem?.message.replace(/, and (?:was|were) skipped/, '');
  if (firstRecord !== undefined)
    return `Found ${describeValue(firstRecord.value)}.${problem === undefined ? '' : ` ${problem}`}`;
  if (problem === undefined && /\r[^\n]/.test(start)) return 'Its lines end in CR alone. Save it with LF or CRLF.';
  if (problem === undefined) return start.trim() === '' ? 'The input is empty.' : 'Found no JSON records.';
  // Only objects and arrays count as records, but a lone value of another type is valid JSON too.
  const lone = start.length < REMEMBERED_START ? tryParseJson(start.trim()) : undefined;
  if (lone !== undefined) return `Found ${describeValue(lone)}.`;
  if (start.includes('\0')) return 'The input is not UTF-8 text.';
  if (/^\s*</.test(start)) return 'Found HTML or XML, not JSON.';
  if (/^\s*\[?\s*\{\s*'/.test(start))
    return 'Found single-quoted keys, as Python prints them. Write the log with json.dumps.';
  if (/^\s*\[?\s*\{\s*\w+:/.test(start))
    return 'Found unquoted keys, as console.log prints them. Write the log with JSON.stringify.';
  return problem;
}
