import { textOf } from '../../json/stringify.ts';
import { amountOf, asId, asList, asObject, asString, isObject, type JsonObject } from '../../json/values.ts';
import type { SpanType } from '../../model/events.ts';
import { copyFields, isBlank, logsIn } from '../platforms/fields.ts';
import { instantOf } from '../spans/instant.ts';
import type { LogInput, SpanFields } from '../spans/span-input.ts';
import { runUsage } from './usage.ts';

const TYPES = new Map<unknown, SpanType>([
  ['llm', 'model'],
  ['chat_model', 'model'],
  ['embedding', 'model'],
  ['tool', 'tool'],
  ['retriever', 'retrieval'],
]);
const DETAILS = ['run_type', 'tags', 'session_name', 'first_token_time', 'feedback_stats'];

/** What the records of one run say between them. A patch repeats little of its post. */
export interface RunIdentity {
  id: string;
  traceId?: string;
  parentId?: string;
  name?: string;
  runType?: string;
  /** What patches said before the run's type was known. */
  early?: JsonObject;
}

/** Inputs and outputs must be objects, so the SDKs wrap any other value in one. */
function unwrapped(payload: unknown, key: string): unknown {
  if (isBlank(payload)) return undefined;
  return isObject(payload) && key in payload && Object.keys(payload).length === 1 ? payload[key] : payload;
}

function isOwnEvent(event: unknown): boolean {
  return isObject(event) && event.name !== 'start' && event.name !== 'end';
}

function logOf(event: JsonObject): LogInput {
  return { name: textOf(event.name), time: instantOf(event.time), attributes: asObject(event.kwargs) };
}

export function spanOf(record: JsonObject, { id, parentId, name, runType, early }: RunIdentity): SpanFields {
  const run = early === undefined ? record : { ...early, ...record };
  const type = TYPES.get(runType);
  const extra = asObject(run.extra);
  const metadata = asObject(extra?.metadata ?? run.metadata);
  const settings = asObject(extra?.invocation_params);
  const isModel = type === 'model';
  const output = unwrapped(run.outputs, 'output');
  const toolMessage = type === 'tool' ? asObject(asObject(output)?.kwargs ?? output) : undefined;
  return {
    id,
    name: name ?? runType ?? 'run',
    parentId,
    type,
    start: instantOf(run.start_time),
    end: instantOf(run.end_time),
    error: run.error ? textOf(run.error) : run.status === 'error' ? '' : undefined,
    input: isModel && !isBlank(run.inputs) ? run.inputs : unwrapped(run.inputs, 'input'),
    output,
    attributes: copyFields(run, DETAILS, settings ? { ...metadata, invocation_params: settings } : { ...metadata }),
    logs: logsIn(asList(run.events).filter(isOwnEvent), logOf),
    // Metadata is inherited, so any run may name a model.
    model: isModel ? asString(metadata?.ls_model_name ?? settings?.model ?? settings?.model_name) : undefined,
    usage: runUsage(run, metadata, isModel),
    cost: amountOf(run.total_cost),
    toolName: type === 'tool' ? name : undefined,
    toolCallId: type === 'tool' ? asId(toolMessage?.tool_call_id ?? extra?.tool_call_id) : undefined,
  };
}
