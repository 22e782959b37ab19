import { asObject, isObject, type JsonObject } from '../../json/values.ts';
import { CERTAIN, type FormatDetector } from '../../read/format.ts';

const CONVERSATION_TYPES: readonly unknown[] = ['user', 'assistant', 'system', 'result', 'progress', 'attachment'];

/** These open a file, or hold messages that would pass for another format's. */
const OWN_TYPE = /^(?:file-history-|queue-operation|api-request-)/;

/** The `agent-<id>.meta.json` beside a sub-agent's file. */
export function isSideFile(record: JsonObject): boolean {
  return record.type === undefined && typeof record.agentType === 'string';
}

const isScalar = (value: unknown): boolean => typeof value !== 'object' || value === null;

export function detect(record: unknown): number {
  if (!isObject(record)) return 0;
  // Any other format that knows the record knows it better.
  if (typeof record.type !== 'string') return isSideFile(record) && Object.values(record).every(isScalar) ? 0.1 : 0;
  const { type } = record;
  if (CONVERSATION_TYPES.includes(type)) {
    if (record.parentUuid !== undefined || record.parent_tool_use_id !== undefined) return CERTAIN;
    const hasSession = typeof (record.sessionId ?? record.session_id) === 'string';
    if (hasSession && (isObject(record.message) || typeof record.subtype === 'string')) return CERTAIN;
    return asObject(record.message)?.role === type ? 0.7 : 0;
  }
  return (type === 'summary' ? 'leafUuid' in record : OWN_TYPE.test(type)) ? CERTAIN : 0;
}

export const claudeCodeDetector: FormatDetector = { id: 'claude-code', detect };
