import {
  asId,
  asList,
  asNumber,
  asObject,
  asString,
  isList,
  isObject,
  without,
  type JsonObject,
} from '../../json/values.ts';
import { EventIndex } from '../../model/event-index.ts';
import type { ToolCallEvent, TraceEvent } from '../../model/events.ts';
import { isDue } from '../../model/pace.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import type { Steps } from '../../model/steps.ts';
import { parseTime } from '../../model/time.ts';
import type { Run } from '../../model/trace.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { addUsage, usageOf } from '../../model/usage.ts';
import { referencesOf, type Trajectory } from './library.ts';
import { readStep, stepContent, usageIn, type OnResult } from './step.ts';

/** How far the reading of one trajectory has got. */
interface Cursor {
  trajectory: Trajectory;
  actor: string | undefined;
  next: number;
}

/**
 * `final_metrics` stands in for a figure that no step has. The main agent's covers its sub-agents and the parts before
 * it, so it replaces a smaller sum, where a sub-agent's adds to it.
 */
function applyTotals(run: Run, { steps, final_metrics: totals }: JsonObject, isMain: boolean): void {
  if (!isObject(totals)) return;
  const lacks = (key: string): boolean =>
    !asList(steps).some((step) => typeof asObject(asObject(step)?.metrics)?.[key] === 'number');
  const usage = usageIn(totals.total_prompt_tokens, totals.total_completion_tokens, totals.total_cached_tokens, {});
  if (usage !== undefined && lacks('prompt_tokens') && lacks('completion_tokens')) {
    if (!isMain) addUsage((run.usage ??= usageOf()), usage);
    else if (usage.total > (run.usage?.total ?? 0)) run.usage = usage;
  }
  const cost = asNumber(totals.total_cost_usd);
  if (cost !== undefined && lacks('cost_usd'))
    run.cost = isMain ? Math.max(cost, run.cost ?? 0) : cost + (run.cost ?? 0);
}

function nameOf(event: TraceEvent): string | undefined {
  return event.kind === 'tool_call' ? event.id : 'text' in event ? event.text : undefined;
}

/** Reads a trajectory with its continuations, and each sub-agent straight after the step that refers to it. */
class RunReader {
  readonly #run: RunBuilder;
  readonly #stack: Cursor[] = [];
  readonly #actors = new Set<string>();
  /** Events by their call id or text, for the steps that copy them. */
  readonly #shown: EventIndex<TraceEvent>;
  #started: Cursor[] = [];

  constructor(run: RunBuilder) {
    this.#run = run;
    this.#shown = new EventIndex(run.run, nameOf);
  }

  *read(root: Trajectory): Steps {
    root.isRead = true;
    this.#stack.push({ trajectory: root, actor: undefined, next: 0 });
    for (let cursor = this.#stack.at(-1); cursor !== undefined; cursor = this.#stack.at(-1)) {
      const { body, embedded } = cursor.trajectory;
      const steps = asList(body.steps);
      const index = cursor.next++;
      if (index === 0) this.#open(cursor);
      if (index < steps.length) this.#readStep(steps[index], cursor);
      else if (index === steps.length) for (const child of embedded) this.#start(child, undefined);
      else this.#close(cursor);
      for (let child = this.#started.pop(); child !== undefined; child = this.#started.pop()) this.#stack.push(child);
      if (isDue()) yield;
    }
  }

  #open({ trajectory, actor }: Cursor): void {
    const { steps, subagent_trajectories: children } = trajectory.body;
    // What is not read as steps or as trajectories stays in the raw view.
    const header = without(trajectory.body, [
      isList(steps ?? []) ? 'steps' : '',
      isList(children ?? []) && asList(children).every(isObject) ? 'subagent_trajectories' : '',
    ]);
    if (header === undefined) return;
    this.#run.run.meta ??= header;
    this.#run.begin(header, undefined, actor);
    this.#run.mergeIntoNext();
  }

  #close({ trajectory: { body, continuation }, actor }: Cursor): void {
    this.#stack.pop();
    applyTotals(this.#run.run, body, actor === undefined);
    const path = body.continued_trajectory_ref;
    if (continuation !== undefined && !continuation.isRead) {
      continuation.isRead = true;
      this.#stack.push({ trajectory: continuation, actor, next: 0 });
    } else if (typeof path === 'string') {
      this.#run.begin({ continued_trajectory_ref: path }, undefined, actor);
      this.#noteAbsent('continuation', path);
      if (actor === undefined) this.#run.outcome('incomplete');
    }
  }

  #readStep(step: unknown, { trajectory, actor }: Cursor): void {
    const run = this.#run;
    if (!isObject(step)) {
      run.begin(step, undefined, actor);
      return void run.unknown('step', step);
    }
    run.begin(step, parseTime(step.timestamp), actor);
    const original = step.is_copied_context === true ? this.#originalOf(step) : undefined;
    if (original !== undefined) return run.merge(original);
    if (
      step.source === 'system' &&
      run.run.events.length === 0 &&
      typeof step.message === 'string' &&
      !step.observation
    ) {
      run.system(step.message);
      return run.mergeIntoNext();
    }
    readStep(run, step, asString(asObject(trajectory.body.agent)?.model_name), this.#followReferences);
  }

  readonly #followReferences: OnResult = (result, call) => {
    for (const reference of referencesOf(result)) {
      const child = this.#stack.at(-1)?.trajectory.referred.get(reference);
      if (child !== undefined) this.#start(child, call);
      else this.#noteAbsent('sub-agent', reference.trajectory_path ?? reference.trajectory_id ?? reference.session_id);
    }
  };

  #start(trajectory: Trajectory, call: ToolCallEvent | undefined): void {
    if (trajectory.isRead) return;
    trajectory.isRead = true;
    const { trajectory_id: id, session_id: session, agent } = trajectory.body;
    let actor = asId(id ?? session) ?? 'agent';
    while (this.#actors.has(actor)) actor += `-${this.#actors.size + 1}`;
    this.#actors.add(actor);
    this.#run.linkAgent(actor, call, asString(asObject(agent)?.name));
    this.#started.push({ trajectory, actor, next: 0 });
  }

  #noteAbsent(type: string, name: unknown): void {
    this.#run.step({ type, text: `${asId(name) ?? 'Its file'} is not in the input.`, data: undefined });
  }

  /** Context may be copied from a file that is absent, or written for the handover; then it has no original. */
  #originalOf(step: JsonObject): TraceEvent | undefined {
    const { events } = this.#run.run;
    const key = asId(asObject(asList(step.tool_calls)[0])?.tool_call_id) ?? stepContent(step.message).text;
    return key === '' ? undefined : key === this.#run.run.system ? events[0] : this.#shown.get(key);
  }
}

export function* readRun(builder: TraceBuilder, root: Trajectory): Steps<Run> {
  const run = builder.startRun('atif', asId(root.body.trajectory_id ?? root.body.session_id));
  yield* new RunReader(run).read(root);
  return run.run;
}
