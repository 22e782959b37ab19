import { textOf } from '../../json/stringify.ts';
import { asList, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import { isBlank } from '../platforms/fields.ts';
import { instantOf } from '../spans/instant.ts';
import type { SpanInput } from '../spans/span-input.ts';
import { callIdOf, type Line } from './detect.ts';
import { decodeSuperjson } from './superjson.ts';

const OPTIONAL_FIELDS = ['thisArg', 'outcome.error', 'outcome.value'];

/** One call of a traced function, with those of its three lines that have been read. */
export interface Call {
  id: number;
  fnId: string;
  /** How often the ids in its part of the log had started again before it. */
  restarts: number;
  enter?: Line;
  call?: Line;
  exit?: Line;
  execution?: Execution;
  /** The lines that are not in the trace yet. */
  unsent: Line[];
}

/** One run of the program. */
export interface Execution {
  traceId: string;
  calls: Map<number, Call>;
  /** By the id of the callee. */
  callers: Map<number, { caller: Call; fnId: unknown }>;
}

export interface FunctionName {
  name: string;
  service: string;
}

/** A method also lists the constructor of its object, and an async function may list itself or an earlier call. */
export function calleesOf({ id, call }: Call): JsonObject[] {
  return asList(call?.json.childInvocations).filter(
    (callee): callee is JsonObject => isObject(callee) && callIdOf(callee) > id,
  );
}

/** An id is `path#class#name#position`, and the path may hold a # too. */
export function functionNamed(fnId: string, label: string | undefined): FunctionName {
  const parts = fnId.split('#');
  const [owner = '-', spelled = fnId] = parts.length > 3 ? parts.splice(-3) : [];
  const name = label ?? spelled;
  if (owner === '-') return { name, service: parts.join('#') };
  return {
    name: name === 'constructor' ? `new ${owner}` : name.replace(/^(?:[gs]et )?/, (kind) => `${kind}${owner}.`),
    service: owner,
  };
}

/** Most lines annotate nothing but a field that they do not use, and need no decoding. */
function eventOf({ json, meta }: Line): JsonObject {
  if (!isObject(meta)) return json;
  const annotations = asObject(meta.values);
  for (const path in annotations)
    if (!OPTIONAL_FIELDS.includes(path) || asList(annotations[path])[0] !== 'undefined')
      return decodeSuperjson(json, meta);
  return (meta.referentialEqualities ?? meta.notes) === undefined ? json : decodeSuperjson(json, meta);
}

function isUndefinedAt({ meta }: Line, path: string): boolean {
  return asList(asObject(asObject(meta)?.values)?.[path])[0] === 'undefined';
}

function errorText(thrown: unknown): string {
  if (!isObject(thrown) || typeof thrown.message !== 'string') return textOf(thrown ?? '');
  return `${asString(thrown.name ?? thrown.$type) ?? 'Error'}: ${thrown.message}`;
}

/** By name where the line has names. A rest parameter takes what is left. */
function argumentsOf({ args, params }: JsonObject): unknown {
  if (!isList(params) || !isList(args)) return args ?? [];
  const named = new Map<string, unknown>();
  for (const [index, value] of args.entries()) {
    const name = asString(params[index]);
    if (name?.startsWith('...')) return Object.fromEntries(named.set(name, args.slice(index)));
    named.set(name === undefined || named.has(name) ? `arguments[${index}]` : name, value);
  }
  return Object.fromEntries(named);
}

/** Fills in what the call's lines say. */
export function describeCall({ fnId, enter, exit }: Call, span: SpanInput): SpanInput {
  const attributes: JsonObject = (span.attributes = { fnId });
  if (enter !== undefined) {
    const event = eventOf(enter);
    const input: JsonObject = (span.input = { arguments: argumentsOf(event) });
    if (event.timeUs !== undefined) span.start = instantOf(event.timeUs, 'us');
    if (event.thisArg && !isUndefinedAt(enter, 'thisArg')) input.this = event.thisArg;
    if (!isBlank(event.env)) input.env = event.env;
    if (!isBlank(event.argsTypes)) attributes.argsTypes = event.argsTypes;
  }
  if (exit !== undefined) {
    const event = eventOf(exit);
    const outcome = asObject(event.outcome);
    const returnType = asList(event.outcomeTypes)[0];
    if (outcome?.kind === 'throw') {
      span.error = errorText(outcome.error);
      attributes.thrown = outcome.error ?? null;
    } else if (!isUndefinedAt(exit, 'outcome.value')) span.output = outcome?.value;
    if (returnType !== undefined) attributes.returnType = returnType;
    if (!isBlank(event.env)) attributes.envAtExit = event.env;
    if (event.thisArg && !isUndefinedAt(exit, 'thisArg')) attributes.thisAtExit = event.thisArg;
    if (event.yields !== undefined) attributes.yields = event.yields;
    if (event.timeUs !== undefined) span.end = instantOf(event.timeUs, 'us');
  }
  return span;
}
