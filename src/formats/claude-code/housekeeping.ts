import { textOf } from '../../json/stringify.ts';
import { asId, asList, asObject, asString, type JsonObject } from '../../json/values.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { splitUserText } from './user-text.ts';

const BOOKKEEPING_TYPES: ReadonlySet<unknown> = new Set([
  'summary',
  'custom-title',
  'ai-title',
  'file-history-snapshot',
  'attribution-snapshot',
  'queue-operation',
  'progress',
  'stream_event',
  'tool_progress',
  'tool_use_summary',
  'auth_status',
]);

/** Logs that other programs write in this format leave the ids out. */
const CONVERSATION_TYPES: ReadonlySet<unknown> = new Set([
  'user',
  'assistant',
  'system',
  'attachment',
  'result',
  'rate_limit_event',
]);

/** The name under which the program logs its own requests, such as for a summary, as if they were a sub-agent's. */
const OWN_REQUESTS = 'model-calls';

const QUIET_SUBTYPE =
  /^(?:init|status|thinking_tokens|turn_duration|stop_hook_summary|files_persisted|permission_denied)$|^(?:task|hook)_|_changed$/;

/** A session file links its conversation by `uuid`. What has none is a note on the side, whatever its type. */
export function isSideNote({ uuid, sessionId, type }: JsonObject): boolean {
  return uuid === undefined && sessionId !== undefined && !CONVERSATION_TYPES.has(type);
}

/** It repeats other records or tracks the program's own state, and stays in a neighbour's raw view. */
export function isBookkeeping(record: JsonObject): boolean {
  return BOOKKEEPING_TYPES.has(record.type) || isSideNote(record) || record.agentId === OWN_REQUESTS;
}

/** The SDK wraps the API's error body in one or two more objects called `error`. */
function readApiError(run: RunBuilder, record: JsonObject): void {
  const outer = asObject(record.error);
  const inner = asObject(asObject(outer?.error)?.error) ?? asObject(outer?.error) ?? outer;
  const status = asId(outer?.status ?? record.error_status);
  run.modelError({
    data: record,
    text: asString(inner?.formatted ?? inner?.message) ?? asString(record.content) ?? textOf(record.error),
    category: asString(inner?.type) ?? (status && `HTTP ${status}`),
  });
}

export function readSystemRecord(run: RunBuilder, record: JsonObject): void {
  const { subtype, level } = record;
  const type = asString(subtype) ?? 'system';
  const content = asString(record.content) ?? '';
  const hookErrors = asList(record.hookErrors).map((error) => textOf(error));
  if (subtype === 'init') {
    run.run.model ??= asString(record.model);
    // Each turn repeats it.
    if (run.run.meta?.subtype !== 'init') run.run.meta = { ...run.run.meta, ...record };
  }
  if (subtype === 'api_error' || subtype === 'api_retry') return readApiError(run, record);
  const said = splitUserText(content)
    .map(({ text }) => text)
    .join('\n');
  const isQuiet = QUIET_SUBTYPE.test(type) || (type === 'local_command' && said === '');
  if (isQuiet && hookErrors.length === 0) return run.merge();
  run.step({
    type,
    level: level === 'error' ? 'error' : level === 'warning' || hookErrors.length > 0 ? 'warn' : 'info',
    text: hookErrors.join('\n') || said,
    data: record,
  });
}

export function readRateLimit(run: RunBuilder, record: JsonObject): void {
  const status = asString(asObject(record.rate_limit_info)?.status);
  if (status === 'allowed') run.merge();
  else run.step({ type: 'rate_limit', level: 'warn', text: status, data: record.rate_limit_info });
}
