// The items of OpenAI's Responses API. The Agents SDK for JavaScript writes some of their keys in camel case.
import { asId, asList, asObject, asString, isList, isObject, without, type JsonObject } from '../../json/values.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { itemKindOf } from './shapes.ts';
import { addResult, parseArguments, type BlockReader } from './tools.ts';

const READERS = {
  call: readCall,
  output: readOutput,
  shellOutput: readShellOutput,
  hostedCall: readHostedCall,
  notice: readNotice,
};

export function itemReaderFor(type: unknown): BlockReader | undefined {
  const kind = itemKindOf(type);
  return kind && READERS[kind];
}

/** An item's own `id` is another value, and serves only where there is no `call_id`. */
export function callIdOf(item: JsonObject): string {
  return asId(item.call_id ?? item.callId ?? item.id) ?? '';
}

export function toolNameOf({ name, type }: JsonObject): string {
  return asString(name) ?? asString(type)?.replace(/_call$/, '') ?? '';
}

export function argumentsOf(item: JsonObject): unknown {
  if (item.arguments !== undefined) return parseArguments(item.arguments);
  const { input, action, actions, operation, queries, code, revised_prompt: prompt } = item;
  // The sources of a search are its outcome.
  if (isObject(action)) return action.sources === undefined ? action : (without(action, ['sources']) ?? {});
  return (
    input ?? operation ?? (actions ? { actions } : queries ? { queries } : code ? { code } : prompt ? { prompt } : {})
  );
}

export function isCall(item: JsonObject): boolean {
  const kind = itemKindOf(item.type);
  return kind === 'call' || kind === 'hostedCall';
}

/** Only calls and their outputs have to be sent back with the next request. */
export function mustBeResent(item: JsonObject): boolean {
  const kind = itemKindOf(item.type);
  return item.type !== 'reasoning' && kind !== 'hostedCall' && kind !== 'notice';
}

function readCall(run: RunBuilder, item: JsonObject): void {
  run.toolCall(callIdOf(item), toolNameOf(item), argumentsOf(item));
}

function readOutput(run: RunBuilder, item: JsonObject): void {
  addResult(run, callIdOf(item), item.name, item.output ?? item.tools, item.status === 'failed' || undefined);
}

function readShellOutput(run: RunBuilder, item: JsonObject): void {
  if (!isList(item.output)) return readOutput(run, item);
  const commands = item.output.filter(isObject);
  const text = commands.flatMap(({ stdout, stderr }) => [asString(stdout), asString(stderr)]).filter(Boolean);
  const failed = commands.some(({ outcome }) => isObject(outcome) && (outcome.exit_code ?? outcome.exitCode) !== 0);
  addResult(run, callIdOf(item), '', text.join('\n'), failed);
}

function readHostedCall(run: RunBuilder, item: JsonObject): void {
  readCall(run, item);
  readHostedOutcome(run, item);
}

/** A tool that the provider runs has its call and its outcome in one item. */
export function readHostedOutcome(run: RunBuilder, item: JsonObject): void {
  const { status, error, result } = item;
  const failed = Boolean(error) || status === 'failed';
  if (itemKindOf(item.type) !== 'hostedCall' || (!failed && (status ?? 'completed') !== 'completed')) return;
  const sources = asList(asObject(item.action)?.sources).map((source) => asString(asObject(source)?.url));
  const image = result && { type: 'image', data: result, mimeType: `image/${asString(item.output_format) ?? 'png'}` };
  const outcome = error || (item.output ?? item.outputs ?? item.results ?? image ?? sources.join('\n'));
  addResult(run, callIdOf(item), toolNameOf(item), outcome, failed);
}

export function readNotice(run: RunBuilder, item: JsonObject): void {
  const approved = item.approve ?? item.approved;
  const verdict = typeof approved === 'boolean' ? (approved ? 'approved' : 'denied') : undefined;
  const text = verdict ?? asString(item.name ?? item.server_label ?? item.content ?? item.id);
  run.step({ type: asString(item.type) ?? '', data: item, text });
}
