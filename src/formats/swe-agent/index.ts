// SWE-agent's `.traj` files: https://github.com/SWE-agent/SWE-agent/blob/main/sweagent/types.py
import { tryParseJson } from '../../json/parse.ts';
import { asList, asNumber, asObject, asString, isList, isObject, without, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import type { TraceEvent } from '../../model/events.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { usageOf } from '../../model/usage.ts';
import type { Format } from '../../read/format.ts';
import { contentOf } from '../messages/content.ts';
import { readMessage, speak } from '../messages/message.ts';
import { sweAgentDetector } from './detect.ts';

/** The commands that SWE-agent adds to the shell. */
const OWN_COMMAND =
  /^(?:open|goto|scroll_(?:up|down)|create|edit|insert|submit|find_file|search_(?:dir|file)|str_replace_editor)(?=\s|$)/;
const REFUSAL =
  /^(?:Your proposed edit has introduced|Your edit was not applied|No replacement was performed|EXECUTION TIMED OUT)/;

const trimmed = (value: unknown): string => asString(value)?.trim() ?? '';
const isAction = (entry: unknown): entry is JsonObject =>
  isObject(entry) && entry.role === 'assistant' && entry.is_demo !== true;

/** An entry of `history` that no step tells: the prompts, a demonstration, a reply that could not be parsed. */
function readEntry(run: RunBuilder, entry: unknown): void {
  run.begin(entry);
  const { events } = run.run;
  const key = events.length;
  if (!isObject(entry)) run.unknown('message', entry);
  else if (entry.is_demo === true) run.message('system', contentOf(entry.content).text).note = 'demonstration';
  else if (entry.role === 'system' && key === 0) run.system(contentOf(entry.content).text);
  else if (isList(entry.tool_call_ids)) readMessage(run, { ...entry, tool_call_id: entry.tool_call_ids[0] });
  else readMessage(run, entry);
  if (events.length === key) run.merge();
}

/** `twin` is the same step in `history`, which alone has the name and arguments of a function call. */
function readStep(run: RunBuilder, step: JsonObject, twin: JsonObject | undefined): void {
  const { events } = run.run;
  const key = events.length;
  const command = trimmed(step.action);
  const reply = run.modelCall();
  run.begin(step);
  run.within(reply);
  const calls = asList(twin?.tool_calls ?? step.tool_calls);
  const content = trimmed(step.thought ?? step.response);
  const reasoning = trimmed(twin?.reasoning_content);
  if (reasoning !== '') run.reasoning(reasoning);
  if (calls.length > 0) readMessage(run, { role: 'assistant', content, tool_calls: calls });
  else {
    speak(run, 'assistant', { text: content });
    if (command !== '') run.toolCall('', OWN_COMMAND.exec(command)?.[0] ?? 'bash', { command });
  }
  run.describe(reply, events[key], run.run.model, undefined);

  const call = reply.lastCall;
  const { text } = contentOf(step.observation);
  if (call === undefined) speak(run, 'system', { text });
  else {
    const status = REFUSAL.test(text) ? 'error' : undefined;
    readMessage(run, { role: 'tool', tool_call_id: call.id, name: call.name, content: text, status });
    const seconds = asNumber(step.execution_time);
    if (seconds !== undefined) call.duration = 1000 * seconds;
  }
  if (events.length === key) run.merge();
}

/** `trajectory` and `history` tell the same story. Steps come from the first, and the second fills the gaps. */
function* readSteps(run: RunBuilder, steps: unknown[], history: unknown[]): Steps {
  const { events } = run.run;
  let next = 0;
  let surplus = -steps.length;
  yield* eachInSteps(history, (entry) => isAction(entry) && surplus++);
  const fold = (into: TraceEvent | undefined): void => {
    run.begin(history[next++]);
    run.merge(into);
  };
  yield* eachInSteps(steps, (step) => {
    if (!isObject(step)) {
      run.begin(step);
      run.unknown('step', step);
      return;
    }
    let twin: JsonObject | undefined;
    for (; next < history.length; readEntry(run, history[next++])) {
      const entry = history[next];
      if (!isAction(entry)) continue;
      if (surplus === 0 || trimmed(entry.action) === trimmed(step.action)) twin = entry;
      if (twin !== undefined || surplus < 0) break;
      surplus--;
    }
    const key = events.length;
    readStep(run, step, twin);
    if (twin === undefined) surplus++;
    else {
      fold(events[key]);
      if (next < history.length && !isAction(history[next])) fold(events.at(-1));
    }
  });
  yield* eachInSteps(history, (entry) => readEntry(run, entry), next);
}

function readEnding(run: RunBuilder, info: JsonObject): void {
  const last = run.lastOnThread;
  const patch = trimmed(info.submission);
  const status = trimmed(info.exit_status);
  run.begin(info);
  // A run that is stopped submits by itself, and no step shows the patch.
  if (patch !== '' && !(last?.kind === 'tool_result' && last.text.includes(patch))) {
    for (const diff of patch.split(/^(?=diff --git )/m)) {
      const path = / b\/(.*)/.exec(diff)?.[1] ?? 'submission';
      const change = /^new file/m.test(diff) ? 'added' : /^deleted file/m.test(diff) ? 'deleted' : 'modified';
      run.fileChange({ path, change, diff }).note = 'submitted';
    }
  }
  if (status === '') run.merge();
  else {
    const failed = status !== 'submitted';
    run.step({ type: 'exit', text: status, data: undefined }, failed);
    run.outcome(failed ? 'error' : 'success');
  }
  const stats = asObject(info.model_stats) ?? {};
  const usage = usageOf({ input: asNumber(stats.tokens_sent), output: asNumber(stats.tokens_received) });
  if (usage.total > 0) run.run.usage = usage;
  run.run.cost = asNumber(stats.instance_cost);
  run.run.modelCalls = asNumber(stats.api_calls) || run.run.modelCalls;
}

function* readTrajectory(run: RunBuilder, record: JsonObject): Steps {
  const { replay_config: config, info } = record;
  const agent = asObject(asObject(typeof config === 'string' ? tryParseJson(config) : config)?.agent);
  const steps = asList(record.trajectory);
  const first = asObject(steps[0]);
  run.run.model = asString(asObject(agent?.model)?.name);
  run.run.meta = without(record, [
    ...['trajectory', 'history', 'attempts'].filter((key) => isList(record[key] ?? [])),
    isObject(info) ? 'info' : '',
  ]);
  yield* readSteps(run, steps, asList(record.history ?? first?.query));
  if (isObject(info)) readEnding(run, info);
}

function* readAttempts(builder: TraceBuilder, attempts: JsonObject[], instance: string | undefined): Steps {
  for (const attempt of attempts) {
    const run = builder.startRun('swe-agent', instance);
    run.title(instance ?? '');
    yield* readTrajectory(run, attempt);
  }
}

export const sweAgent: Format = {
  ...sweAgentDetector,
  createReader(builder) {
    let instance: string | undefined;
    return {
      // Every task opens with the same template, so the file's name says more than the prompt.
      nextFile(name: string): void {
        instance = /([^\\/]+)\.traj$/.exec(name)?.[1];
      },
      read(record): boolean {
        if (!isObject(record) || !isList(record.trajectory)) return false;
        // With a retry loop, the top level is a copy of the best attempt.
        const attempts = asList(record.attempts).filter(isObject);
        if (attempts.length > 0) builder.trace.wrappers.push({ info: record.info });
        builder.perform(readAttempts(builder, attempts.length > 0 ? attempts : [record], instance));
        return true;
      },
    };
  },
};
