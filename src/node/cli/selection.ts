import { InvalidArgumentError, type Command } from 'commander';
import { TraceError } from '../../model/error.ts';
import type { Run, Trace } from '../../model/trace.ts';
import type { RedactOption } from '../../redact/redactor.ts';
import { plural } from '../../view/quantities.ts';

const LISTED_RUNS = 10;

export interface SelectionOptions {
  run?: string;
  /** Events are numbered from 1 here, as the viewer shows them. */
  range?: { from: number; to?: number };
  filter?: string;
}

function parseRange(text: string): SelectionOptions['range'] {
  const [, from, dash, to] = /^(\d*)(-?)(\d*)$/.exec(text) ?? [];
  const range = { from: Number(from || 1), to: dash ? (to ? Number(to) : undefined) : Number(from) };
  if (!(from || to) || range.from < 1)
    throw new InvalidArgumentError('It must be the numbers of events from 1, as in 10-25, 10-, -25 or 10.');
  if (range.from > (range.to ?? Infinity)) throw new InvalidArgumentError('It must not end before it starts.');
  return range;
}

export function addSelectionOptions(command: Command): Command {
  return command
    .option('--run <id>', 'write only this run, by its id or its number from 1')
    .option('--range <from-to>', 'write only these events of a run, by their numbers from 1', parseRange)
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
  if (range !== undefined) {
    const run = chosenRun(trace, wanted);
    const count = run.events.length;
    if (range.from > count)
      throw new TraceError(`The range starts at ${range.from}, and the run has ${plural(count, 'event')}.`);
    runs = [sliceRun(run, range.from - 1, Math.min(range.to ?? count, count) - 1, { redact })];
  } else if (wanted !== undefined) runs = [chosenRun(trace, wanted)];
  const part = traceOfRuns(trace, runs);
  if (filter === undefined) return part;
  const matches = (await import('../../analysis/search/filter-trace.ts')).filterTrace(part, filter, { redact });
  if (matches.runs.length === 0) throw new TraceError('Nothing matches the filter.');
  return matches;
}
