// A tool's output has no error flag. How it ended is in a header, in JSON around it, or only in its wording.
import { tryParseJson } from '../../json/parse.ts';
import { asId, asNumber, asObject, asString, isObject, type JsonObject } from '../../json/values.ts';
import type { ToolResultEvent } from '../../model/events.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { contentOf } from '../messages/content.ts';

const HEADER =
  /^(?:(?:Chunk ID|Wall time|Exit code|Process|Script|Original token count|Total output lines)\b.*\n){1,6}Output:\n?/;
const EXIT_CODE = /(?:Exit code:|exited with code) (-?\d+)/;
const STILL_RUNNING = /running with (?:session|cell) ID \d+/;
const FAILURE_SENTENCE =
  /^(?:(?:\w+ ){1,2}(?:failed|rejected)(?::| by | for )|failed (?:to|in) |execution error|unsupported (?:custom tool )?call|(?:Wall time: .*\n)?aborted(?: by user|$)|command timed out|Script failed|err(?:or)?: )/;

interface Output {
  text: string;
  exitCode?: number;
  note?: string;
  isError?: boolean;
}

const exitCodeOf = (value: unknown): number => (value ? Number(asId(value)) : 0);

/** Whether an item, or the event that ends a call, reports a failure. */
export function hasFailed({ exit_code: code, status, success, error, result }: JsonObject): boolean {
  if (exitCodeOf(code) || error || success === false || status === 'failed' || status === 'declined') return true;
  return isObject(result) && (result.Err !== undefined || asObject(result.Ok)?.isError === true);
}

export function noteExitCode(result: ToolResultEvent, code: unknown): void {
  if (exitCodeOf(code)) result.note = `exit code ${exitCodeOf(code)}`;
}

function unwrap(text: string): Output {
  if (text.startsWith('{') && text.includes('"exit_code"')) {
    const { output, metadata } = asObject(tryParseJson(text)) ?? {};
    if (typeof output === 'string') return { text: output, exitCode: asNumber(asObject(metadata)?.exit_code) };
  }
  const header = HEADER.exec(text)?.[0];
  if (header === undefined) return { text };
  const code = EXIT_CODE.exec(header)?.[1];
  const isScript = header.startsWith('Script');
  // A script's header is a block of its own, and joining the blocks has added a line break.
  const body = text.slice(header.length + (isScript && text[header.length] === '\n' ? 1 : 0));
  if (header.startsWith('Script failed')) return { text: body, isError: true };
  if (header.startsWith('Script completed')) return { text: body, isError: false };
  if (header.startsWith('Script terminated')) return { text: body, note: 'terminated' };
  return code === undefined ? { text: body, note: STILL_RUNNING.exec(header)?.[0] } : { text: body, exitCode: +code };
}

/** `ending` is the event that ended the call, where one was saved. A spawn that works answers in JSON. */
export function readOutput(
  run: RunBuilder,
  item: JsonObject,
  ending: JsonObject | undefined,
  isSpawn: boolean,
): ToolResultEvent {
  const wrapper = asObject(item.output);
  const content = contentOf(wrapper?.content ?? item.output ?? item.tools);
  const { text, exitCode = asNumber(ending?.exit_code), note, isError } = unwrap(content.text);
  const recorded =
    Boolean(isError ?? exitCode) || wrapper?.success === false || (ending !== undefined && hasFailed(ending));
  const isUnstated = !recorded && (exitCode ?? note ?? isError) === undefined;
  const inferred = isUnstated && (isSpawn ? !text.startsWith('{') : FAILURE_SENTENCE.test(text));
  const result = run.toolResult(
    asString(item.call_id ?? item.id) ?? '',
    asString(item.name) ?? '',
    text,
    recorded || inferred,
  );
  if (content.parts !== undefined) result.parts = content.parts;
  if (inferred) result.note = 'error inferred from the text';
  else if (note !== undefined) result.note = note;
  noteExitCode(result, exitCode);
  return result;
}
