import { isList, isObject } from '../../json/values.ts';
import { TraceError } from '../../model/error.ts';
import type { EventKey, TraceEvent } from '../../model/events.ts';
import type { Attempt, Run, RunStatus, Trace } from '../../model/trace.ts';
import { redactorOf, type RedactOption } from '../../redact/redactor.ts';
import { plural } from '../../view/quantities.ts';
import { align, type PairType } from './align.ts';
import { changesOfAttempt, type AttemptChanges } from './attempt-changes.ts';
import type { Change, Mask } from './changes.ts';
import { showPair, summaryOf, type StepSummary } from './describe.ts';
import { deltaOf, figuresOf, type Figures } from './figures.ts';
import type { Step } from './steps.ts';

export type { AttemptChanges, Change, Figures };
export type { Piece } from './words.ts';

export interface DiffOptions {
  /** Masks credentials in the result; true by default. One that changed is a difference either way. */
  redact?: RedactOption;
  /** Also compares the ids, times and durations inside payloads. */
  exact?: boolean;
}

export interface DiffStep extends StepSummary {
  /** The event in its run. The system prompt is -1. */
  key: EventKey;
  kind: TraceEvent['kind'];
  /** The result that belongs to a call. */
  result?: EventKey;
}

export interface DiffRow {
  type: PairType;
  before?: DiffStep;
  after?: DiffStep;
  /** Empty unless the row is `changed`. */
  changes: Change[];
}

export interface DiffSide extends Figures {
  id: string;
  name: string;
  status: RunStatus;
  statusRecorded: boolean;
  model?: string;
  /** Events that were not compared, since the other log has no place for them. */
  leftOut: number;
}

export interface RunDiff {
  /** No step differs, nor does an outcome that both logs record. Time, tokens and cost do not count. */
  same: boolean;
  before: DiffSide;
  after: DiffSide;
  /** After less before. */
  delta: ReturnType<typeof deltaOf>;
  counts: Record<PairType, number>;
  /** The index of the first row that is not `same`, or -1. */
  firstDifference: number;
  rows: DiffRow[];
}

function runIn(input: Run | Trace): Run {
  const given: unknown = input;
  if (isObject(given) && isList(given.events) && isList(given.attempts)) return input as Run;
  if (!isObject(given) || !isList(given.runs))
    throw new TraceError('Expected a run or a trace. Read the log with readTrace first.');
  const [run, ...others] = given.runs as Run[];
  if (run !== undefined && others.length === 0) return run;
  throw new TraceError(`The trace has ${plural(given.runs.length, 'run')}. Pass the one to compare, from its "runs".`);
}

function maskFor(run: Run, redact: RedactOption | undefined): Mask {
  const redactor = redactorOf(redact);
  return (event) => redactor?.event(event, run) ?? event;
}

function stepOf(step: Step): DiffStep {
  const { event, result } = step;
  return { key: event.key, kind: event.kind, ...(result && { result: result.key }), ...summaryOf(step) };
}

/** What a run is called, as it may be shown. */
export function headingOf(run: Run, redact: RedactOption | undefined): Pick<Run, 'id' | 'name' | 'model'> {
  // A name may be the start of the first prompt, cut in the middle of a secret, and is cut again once that is masked.
  const prompt = run.events.find((event) => event.kind === 'message' && event.role === 'user');
  const { id, name, model, provider } = run;
  const heading = { id, name, model, provider, system: null, events: prompt === undefined ? [] : [prompt] };
  const shown = redactorOf(redact)?.run(heading) ?? heading;
  return { id: shown.id, name: shown.name, model: shown.model };
}

function sideOf(run: Run, leftOut: number, redact: RedactOption | undefined): DiffSide {
  return {
    ...headingOf(run, redact),
    status: run.status,
    statusRecorded: run.statusRecorded,
    ...figuresOf({ run }),
    leftOut,
  };
}

/** Aligns two runs, which may come from different formats, and says how they differ. */
export function diffRuns(first: Run | Trace, second: Run | Trace, { redact, exact }: DiffOptions = {}): RunDiff {
  const [left, right] = [runIn(first), runIn(second)];
  const alignment = align({ run: left }, { run: right }, exact);
  const masks = [maskFor(left, redact), maskFor(right, redact)] as const;
  const rows = alignment.pairs.map((pair): DiffRow => {
    const { type, before, after, changes } = showPair(pair, alignment, ...masks);
    return { type, ...(before && { before: stepOf(before) }), ...(after && { after: stepOf(after) }), changes };
  });
  const [before, after] = [sideOf(left, alignment.leftOut[0], redact), sideOf(right, alignment.leftOut[1], redact)];
  const firstDifference = rows.findIndex(({ type }) => type !== 'same');
  const same = firstDifference < 0 && !alignment.endsDifferently;
  return { same, before, after, delta: deltaOf(before, after), counts: alignment.counts, firstDifference, rows };
}

/** What changed between two of a run's `attempts`, in prompt, arguments, output and error. */
export function diffAttempts(
  run: Run,
  earlier: Attempt,
  later: Attempt,
  { redact }: Pick<DiffOptions, 'redact'> = {},
): AttemptChanges {
  return changesOfAttempt(run, earlier, later, maskFor(run, redact));
}
