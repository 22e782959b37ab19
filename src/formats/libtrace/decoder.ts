import { textOf } from '../../json/stringify.ts';
import { asList, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import { isBlank } from '../platforms/fields.ts';
import { instantOf } from '../spans/instant.ts';
import type { SpanDecoder, SpanFields } from '../spans/span-input.ts';
import type { Call } from './call.ts';
import type { Line } from './detect.ts';
import { decodeSuperjson } from './superjson.ts';

const OPTIONAL_FIELDS = ['thisArg', 'outcome.error', 'outcome.value'];

interface FunctionName {
  name: string;
  service: string;
}

/** An id is `path#class#name#position`, and the path may hold a # too. */
function functionNamed(fnId: string, label: string | undefined): FunctionName {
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
function describeCall({ fnId, enter, exit }: Call, span: SpanFields): SpanFields {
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

/** Of the lines that are sent together, the first comes with its call and speaks for them all. */
export class CallDecoder implements SpanDecoder<Call | undefined> {
  readonly #names = new Map<string, FunctionName>();

  decode(_line: JsonObject, call: Call | undefined): SpanFields | undefined {
    if (call === undefined) return undefined;
    const { id, fnId, enter } = call;
    let named = this.#names.get(fnId);
    if (named === undefined) this.#names.set(fnId, (named = functionNamed(fnId, asString(enter?.json.name))));
    return describeCall(call, {
      id: String(id),
      name: named.name,
      service: named.service,
      type: 'function',
      parentId: call.parentId?.toString(),
      order: id,
      unfinished: call.exit === undefined,
    });
  }
}
