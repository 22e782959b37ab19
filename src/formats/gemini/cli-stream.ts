// What Gemini CLI prints with `--output-format stream-json`.
import { asId, asNumber, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import type { MessageEvent } from '../../model/events.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { parseTime } from '../../model/time.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { usageOf } from '../../model/usage.ts';
import type { Chats } from '../conversation/chat.ts';
import { addResult } from '../messages/tools.ts';
import { opensCliStream } from './detect.ts';

export class CliStreamReader {
  readonly #chats: Chats;
  readonly #builder: TraceBuilder;
  #run: RunBuilder | undefined;
  /** The message that the next piece of text goes on with. */
  #growing: MessageEvent | undefined;

  constructor(chats: Chats, builder: TraceBuilder) {
    this.#builder = builder;
    this.#chats = chats;
  }

  /** An array of its events would otherwise pass for a list of messages. */
  read(record: unknown): boolean {
    if (!isList(record)) return isObject(record) && this.#readEvent(record);
    if (!isObject(record[0]) || !opensCliStream(record[0])) return false;
    this.#builder.perform(eachInSteps(record, (event) => void this.#readEvent(asObject(event) ?? { value: event })));
    return true;
  }

  #readEvent(record: JsonObject): boolean {
    const { type, session_id: id } = record;
    const opens = opensCliStream(record);
    if (opens && (this.#run === undefined || this.#run.run.meta?.id !== id))
      this.#run = this.#chats.start({ id, model: record.model }).run;
    const run = this.#run;
    if (run === undefined) return false;
    const growing = this.#growing;
    this.#growing = undefined;
    run.begin(record, parseTime(record.timestamp));
    if (opens) {
      run.outcome(undefined);
      run.mergeIntoNext();
    } else if (type === 'message') this.#readMessage(run, record, growing);
    else if (type === 'tool_use')
      run.toolCall(asId(record.tool_id) ?? '', asString(record.tool_name) ?? '', record.parameters ?? {});
    else if (type === 'tool_result') {
      const content = asObject(record.error)?.message ?? record.output ?? '';
      addResult(run, record.tool_id, undefined, content, record.status === 'error');
    } else if (type === 'error') readProblem(run, record);
    else if (type === 'result') readEnding(run, record);
    else run.unknown(asString(type) ?? 'event', record);
    return true;
  }

  #readMessage(run: RunBuilder, { role, content, delta }: JsonObject, growing: MessageEvent | undefined): void {
    const text = asString(content) ?? '';
    if (delta !== true) return void run.message(role === 'user' ? role : 'assistant', text);
    this.#growing = growing ?? run.message('assistant', '');
    this.#growing.text += text;
    run.merge(this.#growing);
  }
}

function readProblem(run: RunBuilder, record: JsonObject): void {
  const fields = { text: asString(record.message), data: record };
  if (record.severity === 'warning') run.step({ type: 'session.warning', level: 'warn', ...fields });
  else run.modelError(fields);
}

function readEnding(run: RunBuilder, { status, error, stats }: JsonObject): void {
  const failure = asObject(error);
  if (failure !== undefined) run.modelError({ text: asString(failure.message), data: failure });
  const counts = asObject(stats) ?? {};
  const input = asNumber(counts.input_tokens) ?? 0;
  const written = asNumber(counts.output_tokens) ?? 0;
  // Thoughts are counted only in the total.
  const output = Math.max(written, (asNumber(counts.total_tokens) ?? 0) - input);
  if (input + output > 0) {
    const usage = usageOf({ input, cachedInput: asNumber(counts.cached), output, reasoning: output - written });
    const last = run.lastOnThread;
    const event = last === undefined || last.usage ? run.step({ type: 'usage', data: usage }) : last;
    run.describe(run.modelCall(), event, run.run.model, usage);
  }
  run.outcome(status === 'success' ? status : 'error');
  run.merge();
}
