import { tryParseJson } from '../../json/parse.ts';
import { asId, asObject, asString, isList, type JsonObject } from '../../json/values.ts';
import type { SpanType } from '../../model/events.ts';
import { copyFields, objectIn } from '../platforms/fields.ts';
import { instantOf } from '../spans/instant.ts';
import type { SpanFields } from '../spans/span-input.ts';
import { isToolDeclaration } from '../spans/tool-declaration.ts';
import { observationCost, observationUsage } from './usage.ts';

const TYPES = new Map<unknown, SpanType>([
  ['GENERATION', 'model'],
  ['EMBEDDING', 'model'],
  ['TOOL', 'tool'],
  ['AGENT', 'agent'],
  ['RETRIEVER', 'retrieval'],
]);
const DETAILS = ['modelParameters', 'completionStartTime', 'promptName', 'promptVersion', 'version'];

/** Downloads encode a payload that is text, JSON text included, once more. */
export function payloadOf(value: unknown): unknown {
  return (typeof value === 'string' && value.startsWith('"') ? tryParseJson(value) : undefined) ?? value ?? undefined;
}

/** An observation made from an OpenTelemetry span keeps that span's attributes in its metadata. */
function attributesOf(observation: JsonObject, metadata: JsonObject | undefined): JsonObject {
  const original = objectIn(metadata?.attributes);
  const attributes = copyFields(observation, DETAILS, { ...metadata, ...original });
  if (original !== undefined) delete attributes.attributes;
  if (observation.level === 'WARNING' || observation.level === 'DEBUG') attributes.level = observation.level;
  return observation.level === 'ERROR' ? attributes : copyFields(observation, ['statusMessage'], attributes);
}

function mayDeclareTools(json: string): boolean {
  return /"content"\s*:\s*\{/.test(json) && /"role":\s*"tool"/.test(json);
}

function inputOf(observation: JsonObject): unknown {
  const input = payloadOf(observation.input);
  if (observation.type !== 'GENERATION') return input;
  const messages = typeof input === 'string' && mayDeclareTools(input) ? tryParseJson(input) : input;
  if (!isList(messages) || !isToolDeclaration(messages.at(-1))) return input;
  return {
    messages: messages.filter((message) => !isToolDeclaration(message)),
    tools: messages.filter(isToolDeclaration).map((message) => asObject(message)?.content),
  };
}

export function spanOf(observation: JsonObject): SpanFields {
  const metadata = objectIn(observation.metadata);
  const start = instantOf(observation.startTime);
  return {
    id: asId(observation.id) ?? '',
    name: asId(observation.name) ?? asString(observation.type)?.toLowerCase() ?? 'observation',
    parentId: asId(observation.parentObservationId),
    type: TYPES.get(observation.type),
    service: asString(asObject(metadata?.resourceAttributes)?.['service.name']),
    start,
    end: instantOf(observation.endTime) ?? (observation.type === 'EVENT' ? start : undefined),
    error: observation.level === 'ERROR' ? (asString(observation.statusMessage) ?? '') : undefined,
    input: inputOf(observation),
    output: payloadOf(observation.output),
    attributes: attributesOf(observation, metadata),
    model: asId(observation.model ?? observation.providedModelName),
    usage: observationUsage(observation),
    cost: observationCost(observation),
  };
}
