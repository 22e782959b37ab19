import { keepEvents } from '../analysis/keep-events.ts';
import { TraceError } from '../model/error.ts';
import type { EventKey, TraceEvent } from '../model/events.ts';
import type { Run, Trace } from '../model/trace.ts';
import { redactorOf } from '../redact/redactor.ts';
import type { RenderOptions } from '../render/options.ts';
import { plural } from '../view/quantities.ts';
import { withoutEchoes } from './echoes.ts';

/** Of all that a log says of a run as a whole, what the rules need and no event outside the range has a part in. */
const KEPT_META = ['cwd', 'scope', 'tools'];

export interface SliceOptions extends Pick<RenderOptions, 'redact'> {
  /** Leaves out the events of the range that are not among these. */
  only?: readonly EventKey[];
}

/** The run with its clock started at its first event, and stopped at its last. */
function retimed(run: Run): Run {
  let [start, end] = [Infinity, -Infinity];
  for (const { time, duration = 0 } of run.events)
    if (time !== undefined) [start, end] = [Math.min(start, time), Math.max(end, time, time + duration)];
  if (start === Infinity) return { ...run, duration: undefined };
  const shift = Math.floor(start);
  const shifted = <Timed extends { time?: number }>(timed: Timed): Timed =>
    timed.time === undefined ? timed : { ...timed, time: timed.time - shift };
  const withLogs = (event: TraceEvent): TraceEvent =>
    event.kind === 'span' && event.logs ? { ...event, logs: event.logs.map(shifted) } : event;
  return {
    ...run,
    origin: run.origin === undefined ? undefined : run.origin + shift,
    duration: end > start ? end - start : undefined,
    events: run.events.map((event) => withLogs(shifted(event))),
    attempts: run.attempts.map(shifted),
  };
}

/**
 * The events from one key to another, both included, as a run that holds nothing of the rest. It is redacted here,
 * while the calls before the range can still say which results are secret files.
 */
export function sliceRun(run: Run, from: EventKey, to: EventKey, options: SliceOptions = {}): Run {
  const count = run.events.length;
  const missing = [from, to].find((key) => !Number.isInteger(key) || key < 0 || key >= count);
  if (missing !== undefined)
    throw new TraceError(
      `The run has no event ${missing}. ${count > 0 ? `Its keys go from 0 to ${count - 1}.` : 'It is empty.'}`,
    );
  const [first, last] = [Math.min(from, to), Math.max(from, to)];
  const whole = redactorOf(options.redact)?.run(run) ?? run;
  const only = options.only && new Set(options.only.filter((key) => key >= first && key <= last));
  const size = only?.size ?? last - first + 1;
  if (size === count) return whole;
  const isInRange = (key = -1): boolean => only?.has(key) ?? (key >= first && key <= last);
  // What was lifted out of a span is that span's own content, wherever it stands in the run.
  const part = keepEvents(whole, ({ key, span }) => isInRange(key) || isInRange(span));
  const slice = retimed(withoutEchoes({ ...part, system: first === 0 ? whole.system : null }, whole));
  const meta = Object.entries(slice.meta ?? {}).filter(([name]) => KEPT_META.includes(name));
  const ends = first === last ? `Event ${first + 1}` : `Events ${first + 1} to ${last + 1}`;
  return {
    ...slice,
    // A run's name is the start of its first prompt, or a summary of all of it.
    name: `${size <= last - first ? plural(size, 'event') : ends} of ${whole.id}`,
    meta: meta.length > 0 ? Object.fromEntries(meta) : undefined,
  };
}

/** A trace of just these runs. Diagnostics and wrappers go, since they may quote any part of the input. */
export function traceOfRuns({ format, revision }: Trace, runs: Run[]): Trace {
  return { format, runs, diagnostics: [], wrappers: [], revision };
}
