import { InvalidArgumentError, type Command } from 'commander';
import { TraceError } from '../../model/error.ts';
import type { EventKey } from '../../model/events.ts';
import type { Run, Trace } from '../../model/trace.ts';
import { redactorOf, type RedactOption } from '../../redact/redactor.ts';

const LISTED_RUNS = 10;

export interface SelectionOptions {
  run?: string;
  range?: { from: EventKey; to?: EventKey };
  filter?: string;
}

function parseRange(text: string): SelectionOptions['range'] {
  const [, from, dash, to] = /^(\d*)(-?)(\d*)$/.exec(text) ?? [];
  if (!from && !to) throw new InvalidArgumentError('It must be the keys of events, as in 10-25, 10-, -25 or 10.');
  const range = { from: Number(from), to: dash ? (to ? Number(to) : undefined) : Number(from) };
  if (range.from > (range.to ?? Infinity)) throw new InvalidArgumentError('It must not end before it starts.');
  return range;
}

export function addSelectionOptions(command: Command): Command {
  return command
    .option('--run <id>', 'write only this run, by its id or its number from 1')
    .option('--range <from-to>', 'write only these events of a run, by their keys from 0', parseRange)
    .option('--filter <query>', 'write only the events that match, as in "tool:bash is:error"');
}

function chosenRun({ runs }: Trace, wanted: string | undefined): Run {
  const [only] = runs.length === 1 ? runs : [];
  const run = wanted === undefined ? only : (runs.find(({ id }) => id === wanted) ?? runs[Number(wanted) - 1]);
  if (run !== undefined) return run;
  const ids = runs.slice(0, LISTED_RUNS).map(({ id }) => id);
  const rest = runs.length > ids.length ? ` and ${runs.length - ids.length} more` : '';
  const problem = wanted === undefined ? 'Say which run the range is in, with --run.' : `There is no run "${wanted}".`;
  throw new TraceError(`${problem} The log has ${ids.join(', ') || 'none'}${rest}.`);
}

/** The part of the trace that the options ask for: a run, then a range of it, then what matches. */
export async function select(trace: Trace, options: SelectionOptions & { redact: RedactOption }): Promise<Trace> {
  const { run: wanted, range, filter, redact } = options;
  if ((wanted ?? range ?? filter) === undefined) return trace;
  const { sliceRun, traceOfRuns } = await import('../../report/slice-run.ts');
  let { runs } = trace;
  if ((wanted ?? range) !== undefined) runs = [chosenRun(trace, wanted)];
  // Redacted whole, since a result is known to be a secret file only by its call.
  if (range !== undefined)
    runs = runs.map((run) => sliceRun(run, range.from, range.to ?? run.events.length - 1, { redact }));
  else if (filter !== undefined) runs = runs.map((run) => redactorOf(redact)?.run(run) ?? run);
  const part = traceOfRuns(trace, runs);
  if (filter === undefined) return part;
  const matches = (await import('../../analysis/search/filter-trace.ts')).filterTrace(part, filter);
  if (matches.runs.length === 0) throw new TraceError('Nothing matches the filter.');
  return matches;
}
