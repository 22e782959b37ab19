// Events of a boundary runtime such as llm-contract: https://github.com/operatorstack/boundary-inspector
import { textOf } from '../../json/stringify.ts';
import { asId, asList, asNumber, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import { AttemptGroup } from '../../model/attempt-group.ts';
import type { Level, StepEvent, StepPhase } from '../../model/events.ts';
import { deleteWhere } from '../../model/maps.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { parseTime } from '../../model/time.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { Attempt } from '../../model/trace.ts';
import type { Format, FormatReader } from '../../read/format.ts';
import { boundaryDetector } from './detect.ts';

interface Meaning {
  phase?: StepPhase;
  passed?: boolean;
}

/** Only five of the names are published, so each is matched by its stem, in any spelling. */
const MEANINGS: readonly (readonly [RegExp, Meaning])[] = [
  [/^run(?:start|beg)/, { phase: 'start' }],
  [/^run(?:succe|complete|pass)/, { phase: 'end', passed: true }],
  [/^run(?:fail|error|abort)/, { phase: 'end', passed: false }],
  [/^attempt(?:start|beg)/, { phase: 'request' }],
  [/^(?:outputclean|cleanedoutput)/, { phase: 'check' }],
  [/^(?:output|rawoutput)/, { phase: 'response' }],
  [/^(?:verif|valid|attempt)[a-z]*?(?:pass|succe)/, { phase: 'verdict', passed: true }],
  [/^(?:verif|valid|attempt)[a-z]*?(?:fail|error)/, { phase: 'verdict', passed: false }],
  [/^repair/, { phase: 'repair' }],
  [/^retry/, { phase: 'wait' }],
];

function meaningOf(type: string): Meaning {
  const stem = type
    .slice(0, 100)
    .toLowerCase()
    .replace(/[^a-z]/g, '')
    .replace(/^on/, '');
  return MEANINGS.find(([pattern]) => pattern.test(stem))?.[1] ?? {};
}

function issueText(issue: unknown): string {
  return asString(asObject(issue)?.message) ?? textOf(issue);
}

function summaryOf(phase: StepPhase | undefined, data: JsonObject): string {
  if (phase === 'request')
    return asString(asObject(asList(data.repairs).at(-1))?.content) ?? asString(data.instructions) ?? '';
  if (phase === 'response') return textOf(data.raw ?? data.output);
  if (phase === 'check') return data.cleaned === null ? 'no JSON found' : '';
  if (isList(data.issues) && data.issues.length > 0) return data.issues.map(issueText).join('\n');
  return asString(data.repairMessage ?? data.message ?? data.reason ?? data.explanation) ?? issueText(data.error ?? '');
}

function levelOf(value: unknown): Level | undefined {
  return value === 'info' || value === 'warn' || value === 'error' ? value : undefined;
}

class BoundaryRun {
  ended = false;
  readonly #run: RunBuilder;
  readonly #group: AttemptGroup;
  readonly #byNumber = new Map<number, Attempt>();
  #current: Attempt | undefined;
  #recoveredErrors = 0;

  get isDropped(): boolean {
    return this.#run.isDropped;
  }

  constructor(run: RunBuilder) {
    this.#run = run;
    this.#group = new AttemptGroup(run.run, run.run.provider, false);
    run.outcome('running');
  }

  read(record: JsonObject, type: string, { phase, passed }: Meaning): void {
    const run = this.#run;
    const data = asObject(record.data) ?? {};
    const level = levelOf(record.level);
    const category = asString(data.category);
    const number = asNumber(record.attempt ?? data.attempt);
    const known = number === undefined ? this.#current : this.#byNumber.get(number);
    // Most kinds of failure have no verification event, and show only in the repair or retry that follows.
    const revealsFailure =
      (phase === 'repair' || phase === 'wait') && category !== undefined && (known?.status ?? 'running') === 'running';
    const isError =
      passed === false || revealsFailure || (level === 'error' && passed === undefined && known?.status !== 'error');

    run.begin(record, parseTime(record.ts));
    const duration = asNumber(data.durationMs);
    const step = run.step(
      { type, level, data: record.data, text: summaryOf(phase, data), phase, category, duration },
      isError,
    );
    run.run.model ??= asString(asObject(data.metadata)?.model ?? data.model);

    if (phase === 'end') return this.#end(step, asNumber(data.totalDurationMs));
    const attempt = phase === 'start' ? undefined : this.#attemptFor(step, number, known);
    if (attempt === undefined) return;
    if (isError) this.#group.fail(attempt, step);
    else if (passed) this.#pass(attempt);
    if (phase === 'repair') attempt.repair = step.key;
    if (phase === 'wait') attempt.wait = asNumber(data.delayMs) ?? attempt.wait;
  }

  /** A verdict outweighs a step that was merely logged as an error. */
  #pass(attempt: Attempt): void {
    const failure = this.#run.run.events[attempt.failure ?? -1];
    if (failure?.kind === 'step' && failure.phase === undefined)
      Object.assign(attempt, { status: 'running', failure: undefined });
    this.#group.succeed(attempt);
  }

  #attemptFor(step: StepEvent, number: number | undefined, known: Attempt | undefined): Attempt | undefined {
    const starts = step.phase === 'request';
    let attempt = known;
    if (attempt !== undefined && !(starts && this.#hasStarted(attempt))) this.#group.add(attempt, step);
    else if (starts || number !== undefined) {
      // An attempt that was followed by another did not succeed, whether or not the log says why.
      if (this.#current?.status === 'running' && (number ?? Infinity) > this.#current.number)
        this.#current.status = 'error';
      attempt = this.#current = this.#group.open(step, number);
      this.#byNumber.set(attempt.number, attempt);
    }
    return attempt;
  }

  #hasStarted({ events: keys }: Attempt): boolean {
    const { events } = this.#run.run;
    return keys.some((key) => events[key]?.kind === 'step' && events[key].phase === 'request');
  }

  #end(step: StepEvent, duration: number | undefined): void {
    const { errors, events } = this.#run.run;
    this.ended = true;
    this.#run.outcome(step.isError ? 'error' : 'success', duration);
    if (step.isError) {
      if (this.#current?.status === 'running') this.#group.fail(this.#current, step);
      return;
    }
    this.#group.succeed(this.#current);
    for (const key of errors.slice(this.#recoveredErrors)) Object.assign(events[key] ?? {}, { recovered: true });
    this.#recoveredErrors = errors.length;
  }
}

function createReader(builder: TraceBuilder): FormatReader {
  const runs = new Map<string, BoundaryRun>();
  const meanings = new Map<string, Meaning>();
  // Events mostly come run by run, and comparing an id is quicker than hashing it.
  let latest: { id: string; run: BoundaryRun } | undefined;
  return {
    // Every event names its run, so a run may go on in the next file.
    nextFile: () => undefined,
    prune() {
      deleteWhere(runs, ({ isDropped }) => isDropped);
      meanings.clear();
      latest = undefined;
    },
    read(record) {
      if (!isObject(record) || typeof record.type !== 'string') return false;
      const id = asId(record.runId);
      if (id === undefined) return false;
      let meaning = meanings.get(record.type);
      if (meaning === undefined) meanings.set(record.type, (meaning = meaningOf(record.type)));
      let run = id === latest?.id ? latest.run : runs.get(id);
      // A program that names its runs itself may use a name again.
      if (run === undefined || (run.ended && meaning.phase === 'start'))
        runs.set(id, (run = new BoundaryRun(builder.startRun(asString(record.system) ?? 'boundary', id))));
      if (run !== latest?.run) latest = { id, run };
      run.read(record, record.type, meaning);
      return true;
    },
  };
}

export const boundary: Format = { ...boundaryDetector, createReader };
