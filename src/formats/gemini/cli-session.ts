// The session files of Gemini CLI: https://github.com/google-gemini/gemini-cli
import { asId, asList, asNumber, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { parseTime } from '../../model/time.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { usageOf, type Usage } from '../../model/usage.ts';
import type { Chats } from '../conversation/chat.ts';
import { GrowingReply } from '../conversation/growing-reply.ts';
import { systemTextOf, wordsOf } from '../messages/content.ts';
import { callIn, unwrapResponse } from '../messages/gemini.ts';
import { speak } from '../messages/message.ts';
import { partOf } from '../messages/parts.ts';
import { resultIn } from '../messages/shapes.ts';
import { addResult } from '../messages/tools.ts';
import { isCliRecord } from './detect.ts';

const ENDINGS: readonly unknown[] = ['success', 'error', 'cancelled'];
const CONTEXT = '<session_context>';
const FENCED = /^<untrusted_context>\n([^]*)\n<\/untrusted_context>$/;
/** The lines after a command's output. The call counts as a success whatever they say. */
const EXIT_CODE = /\nExit Code: (-?[1-9]\d*)(?=(?:\n(?:Signal|Background PIDs|Process Group PGID): .*){0,3}$)/;

function usageIn(tokens: unknown): Usage | undefined {
  if (!isObject(tokens)) return undefined;
  const count = (name: string): number => asNumber(tokens[name]) ?? 0;
  const reasoning = count('thoughts');
  return usageOf({
    input: count('input') + count('tool'),
    cachedInput: count('cached'),
    output: count('output') + reasoning,
    reasoning,
  });
}

/** A session is one document, or a header line followed by messages, each written again whenever it changes. */
export class CliSessionReader {
  readonly #chats: Chats;
  readonly #builder: TraceBuilder;
  readonly #seen = new Map<unknown, GrowingReply | undefined>();
  #run: RunBuilder | undefined;
  #sessionId: unknown;
  /** Resuming restates every message in a patch. */
  #isResuming = false;

  constructor(chats: Chats, builder: TraceBuilder) {
    this.#builder = builder;
    this.#chats = chats;
  }

  read(record: JsonObject): boolean {
    const { type, sessionId, messages } = record;
    if (type === undefined && isCliRecord(record)) {
      if (this.#run === undefined || sessionId === undefined || sessionId !== this.#sessionId) {
        this.#seen.clear();
        this.#sessionId = sessionId;
        this.#run = this.#chats.start({ id: sessionId, title: record.summary, ...record }, 'messages').run;
      }
      if (isList(messages)) this.#readMessages(this.#run, messages);
      else this.#readChange(this.#run, record);
    } else if (
      typeof type === 'string' &&
      (this.#run !== undefined || type === 'gemini' || (type === 'user' && record.role === undefined))
    )
      this.#readMessage((this.#run ??= this.#chats.start().run), record);
    else if (this.#run !== undefined && Object.keys(record)[0]?.startsWith('$')) this.#readChange(this.#run, record);
    else return false;
    return true;
  }

  #readChange(run: RunBuilder, record: JsonObject): void {
    const { summary, messages, sessionId } = asObject(record.$set) ?? {};
    run.begin(record);
    // A sub-agent's summary is its answer.
    if (run.run.meta?.kind !== 'subagent') run.title(asString(summary) ?? '');
    if (record.$rewindTo !== undefined) run.step({ type: 'session.rewound', data: record });
    else if (record.$patch !== undefined && !this.#isResuming) run.step({ type: 'session.edited', data: record });
    else run.merge();
    this.#isResuming = sessionId !== undefined;
    if (isList(messages)) this.#readMessages(run, messages);
  }

  #readMessages(run: RunBuilder, messages: unknown[]): void {
    this.#builder.perform(eachInSteps(messages, (message) => this.#readMessage(run, message)));
  }

  #readMessage(run: RunBuilder, source: unknown): void {
    const message = asObject(source) ?? {};
    const { id, type, content } = message;
    const time = parseTime(message.timestamp);
    if (type === 'gemini') {
      const reply = this.#seen.get(id) ?? new GrowingReply(run);
      if (id !== undefined) this.#seen.set(id, reply);
      return readReply(reply, message, time);
    }
    if (this.#seen.has(id)) return run.repeated(1);
    if (id !== undefined) this.#seen.set(id, undefined);
    this.#isResuming = false;
    run.begin(source, time);
    if (type === 'user') {
      // Results are also in the reply that made the calls.
      const words = wordsOf([content ?? []].flat().filter((part) => !(isObject(part) && resultIn(part))));
      if (words.text.startsWith(CONTEXT)) run.message('system', words.text).note = 'injected';
      else speak(run, 'user', words);
      run.merge();
    } else if (type === 'error') run.modelError({ data: source, text: systemTextOf(content) });
    else if (type === 'info' || type === 'warning')
      run.step({
        type: `session.${type}`,
        level: type === 'info' ? type : 'warn',
        data: source,
        text: systemTextOf(content),
      });
    else run.unknown(asString(type) ?? 'message', source);
  }
}

function readReply(reply: GrowingReply, message: JsonObject, time: number | undefined): void {
  reply.begin(message, time);
  const thoughts = asList(message.thoughts)
    .filter(isObject)
    .map(({ subject, description }) => [asString(subject), asString(description)].filter(Boolean).join(': '));
  if (thoughts.length > 0) reply.text('thoughts', 'reasoning').text = thoughts.join('\n\n');
  const blocks = [message.content ?? []].flat().filter((part) => !(isObject(part) && (part.thought || callIn(part))));
  const { text, parts } = wordsOf(blocks);
  if (text !== '' || parts !== undefined)
    Object.assign(reply.text('text', 'message'), parts ? { text, parts } : { text });
  const entries = asList(message.toolCalls).filter(isObject);
  const calls = entries.map(({ id, name, args }, index) => {
    const call = reply.call(id ?? index, asId(id) ?? '', asString(name) ?? '');
    call.restate(args ?? {});
    call.finish();
    return call.event;
  });
  reply.end(asString(message.model), usageIn(message.tokens));
  for (const [index, entry] of entries.entries())
    if (calls[index]?.result === undefined && (entry.result || ENDINGS.includes(entry.status)))
      readResult(reply.run, entry);
}

function readResult(run: RunBuilder, entry: JsonObject): void {
  const { id, name, result, status, resultDisplay } = entry;
  run.begin(entry, parseTime(entry.timestamp));
  const parts = [result ?? []].flat();
  const answer = parts.find((part) => isObject(part) && resultIn(part));
  const response = isObject(answer) ? resultIn(answer)?.response : undefined;
  const given = unwrapResponse(response) ?? (systemTextOf(result) || resultDisplay);
  const text = typeof given === 'string' ? (FENCED.exec(given)?.[1] ?? given) : undefined;
  const report = name === 'run_shell_command' ? text : undefined;
  const exitCode = EXIT_CODE.exec(report ?? '')?.[1];
  const content = report?.replace(EXIT_CODE, '').replace(/^Output: |\nProcess Group PGID: \d+$/g, '') ?? text ?? given;
  const event = addResult(
    run,
    id,
    name,
    content,
    status === 'error' || status === 'cancelled' || Boolean(asObject(response)?.error ?? exitCode),
  );
  if (exitCode !== undefined) event.note = `exit code ${exitCode}`;
  if (answer !== undefined && parts.length > 1) event.parts = parts.filter((part) => part !== answer).map(partOf);
}
