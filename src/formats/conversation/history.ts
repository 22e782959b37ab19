import { stringifyJson } from '../../json/stringify.ts';
import { asId, asList, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import type { TraceEvent } from '../../model/events.ts';
import { deleteWhere, entryOf } from '../../model/maps.ts';
import type { Steps } from '../../model/steps.ts';
import { invocationIn } from '../messages/ai-sdk.ts';
import { readerFor } from '../messages/blocks.ts';
import { ContentBuffer } from '../messages/content.ts';
import { callIn } from '../messages/gemini.ts';
import { plainMessage, roleOf } from '../messages/message.ts';
import { callIdOf, mustBeResent } from '../messages/responses.ts';
import { resultIn } from '../messages/shapes.ts';
import { parseArguments } from '../messages/tools.ts';

/** A random id names one call. One such as `call_0` is used again in every conversation. */
const RANDOM_ID = /[a-z\d]{12}/i;

function markOf(id: string, call: JsonObject): string {
  if (RANDOM_ID.test(id)) return id;
  const args = call.arguments ?? call.args ?? call.input;
  if (args === undefined) return id;
  const name = asString(call.name ?? call.toolName) ?? asString(call.type)?.replace(/^tool-/, '');
  return `${id} ${name} ${stringifyJson(parseArguments(args))}`;
}

/** The call that a block makes or answers. Clients add their own ids to Gemini's, so there the name has to do. */
function callMarkOf(block: JsonObject): string | undefined {
  if (block.type === 'reasoning') return undefined;
  if (block.type !== undefined) {
    const call = invocationIn(block) ?? block;
    const id = asId(block.tool_use_id ?? call.toolCallId ?? callIdOf(block));
    return id === undefined ? undefined : markOf(id, call);
  }
  const call = callIn(block) ?? resultIn(block) ?? asObject(block.toolUse ?? block.toolResult);
  return call && (asId(call.toolUseId) ?? asString(call.name) ?? '') + markOf('', call);
}

/** Enough of a message to know it again when it is resent with other cache marks, block shapes or trimmed results. */
export function fingerprintOf(source: unknown): string {
  if (!isObject(source)) return '';
  const message = plainMessage(source);
  const role = roleOf(message.role) ?? '';
  const blocks = typeof message.content === 'string' ? [message.content] : asList(message.content);
  const call = asObject(asList(message.tool_calls)[0] ?? message.function_call);
  let id = call
    ? markOf(asId(call.id) ?? '', asObject(call.function ?? call.custom) ?? call)
    : asId(message.tool_call_id);
  const words = new ContentBuffer();
  for (const block of blocks) {
    if (isObject(block) && (readerFor(block) ?? invocationIn(block)) !== undefined) id ??= callMarkOf(block);
    else words.add(block);
  }
  if (id !== undefined) return `${role}:${id}`;
  // A reply may be resent in other pieces than it came in.
  if (role === 'assistant') return `${role}:${words.text.replaceAll('\n', '').trim()}`;
  // The same question about two pictures is two conversations.
  const media = words.parts?.map((part) => (part.type === 'unknown' ? '' : (part.url ?? part.name ?? part.data)));
  return `${role}:${words.text.trim()}${media?.join() ?? ''}`;
}

/** A streamed reply as the next request will resend it. */
export function asResentMessage(events: TraceEvent[]): JsonObject {
  const content = events.map((event) => (event.kind === 'message' ? event.text : '')).filter(Boolean);
  return { role: 'assistant', content, tool_calls: events.filter((event) => event.kind === 'tool_call') };
}

function isModelTurn(message: unknown): message is { parts: unknown[] } {
  return isObject(message) && message.role === 'model' && isList(message.parts);
}

/** Undefined for an item that a client may leave out, and for all but the last of a reply that is kept in chunks. */
export function* fingerprintsOf(messages: unknown[]): Steps<(string | undefined)[]> {
  let chunks: unknown[][] = [];
  const fingerprintAt = (message: unknown, index: number): string | undefined => {
    if (!isModelTurn(message)) return isObject(message) && !mustBeResent(message) ? undefined : fingerprintOf(message);
    chunks.push(message.parts);
    if (isModelTurn(messages[index + 1])) return undefined;
    const parts = chunks.flat();
    chunks = [];
    return fingerprintOf({ role: 'model', parts });
  };
  const fingerprints: (string | undefined)[] = [];
  yield* eachInSteps(messages, (message, index) => fingerprints.push(fingerprintAt(message, index)));
  return fingerprints;
}

/** One point in the tree of all the histories that have been sent. */
export class HistoryNode<Owner> {
  /** The conversations whose history ends here. */
  readonly owners: Owner[] = [];
  /** Most histories never fork, and comparing a fingerprint costs less than hashing it. */
  #first: HistoryNode<Owner> | undefined;
  #firstFingerprint = '';
  #others: Map<string, HistoryNode<Owner>> | undefined;

  get isEmpty(): boolean {
    return this.owners.length === 0 && this.#first === undefined && !this.#others?.size;
  }

  /** Removes some owners from the tree, and the branches that lead to no other. Returns those owners. */
  prune(isGone: (owner: Owner) => boolean): Owner[] {
    const gone: Owner[] = [];
    const nodes: HistoryNode<Owner>[] = [this];
    for (const node of nodes) {
      if (node.#first !== undefined) nodes.push(node.#first);
      for (const child of node.#others?.values() ?? []) nodes.push(child);
    }
    for (const node of nodes.reverse()) {
      for (const owner of node.owners.splice(0)) (isGone(owner) ? gone : node.owners).push(owner);
      if (node.#first?.isEmpty) node.#first = undefined;
      if (node.#others !== undefined) deleteWhere(node.#others, ({ isEmpty }) => isEmpty);
    }
    return gone;
  }

  child(fingerprint: string): HistoryNode<Owner> {
    if (this.#first !== undefined && fingerprint === this.#firstFingerprint) return this.#first;
    if (this.#first !== undefined || this.#others?.size)
      return entryOf(
        (this.#others ??= new Map<string, HistoryNode<Owner>>()),
        fingerprint,
        () => new HistoryNode<Owner>(),
      );
    this.#firstFingerprint = fingerprint;
    return (this.#first = new HistoryNode<Owner>());
  }
}
