import { costOf } from '../../analysis/cost.ts';
import { deltaOf, figuresOf } from '../../analysis/diff/figures.ts';
import { diffRuns, headingOf, type DiffOptions, type RunDiff } from '../../analysis/diff/index.ts';
import { pairRuns, type Offer } from '../../analysis/diff/pair-runs.ts';
import { reportLines } from '../../analysis/diff/text-report.ts';
import { stringifyJson } from '../../json/stringify.ts';
import { TraceError } from '../../model/error.ts';
import type { Run } from '../../model/trace.ts';
import { oneLine, shorten } from '../../view/plain-text.ts';
import { formatInteger, plural } from '../../view/quantities.ts';
import { wantsColour } from './colour.ts';
import { loadInput, type InputOptions } from './input.ts';
import { safeMessage } from './messages.ts';
import { writeOutput } from './output.ts';

export interface DiffFlags extends InputOptions {
  runA?: string;
  runB?: string;
  context: number;
  full?: boolean;
  exact?: boolean;
  json?: boolean;
}

type Heading = ReturnType<typeof headingOf>;

interface Outcome {
  same: boolean;
  runs: RunDiff[];
  onlyInA: Heading[];
  onlyInB: Heading[];
}

const UNKNOWN_WIDTH = 160;

/** With estimates for the costs that the logs do not record. */
async function pricedDiff(first: Run, second: Run, options: DiffOptions): Promise<RunDiff> {
  const diff = diffRuns(first, second, options);
  const before = { ...diff.before, ...figuresOf({ run: first }, await costOf(first)) };
  const after = { ...diff.after, ...figuresOf({ run: second }, await costOf(second)) };
  return { ...diff, before, after, delta: deltaOf(before, after) };
}

function* textOf({ runs, onlyInA, onlyInB }: Outcome, sources: [string, string], flags: DiffFlags): Generator<string> {
  const { stdout } = process;
  const width = (stdout.isTTY && stdout.columns) || UNKNOWN_WIDTH;
  const options = { sources, context: flags.context, full: flags.full === true, colour: wantsColour(), width };
  const isSingle = runs.length + onlyInA.length + onlyInB.length === 1;
  const shown = isSingle ? runs : runs.filter(({ same }) => !same);
  for (const diff of shown) {
    yield* reportLines(diff, options);
    if (!isSingle) yield '';
  }
  if (isSingle) return;
  for (const { name } of onlyInA) yield `- Only in A: ${shorten(oneLine(name), width)}`;
  for (const { name } of onlyInB) yield `+ Only in B: ${shorten(oneLine(name), width)}`;
  const [different, same] = [shown.length, runs.length - shown.length].map(formatInteger);
  yield `${plural(runs.length, 'pair')} of runs: ${different} different, ${same} the same.`;
}

/** Writes the comparison, and returns whether all that was compared is the same. */
export async function diffLogs(first: string, second: string | undefined, flags: DiffFlags): Promise<boolean> {
  if (first === '-' && second === '-') throw new TraceError('Only one of the logs can come from standard input.');
  const offer = async (path: string, wanted: string | undefined): Promise<Offer> => {
    const { trace } = await loadInput([path], flags);
    return { source: path === '-' ? 'standard input' : safeMessage(path, flags.redact), runs: trace.runs, wanted };
  };
  const left = await offer(first, flags.runA);
  const right = second === undefined ? { ...left, wanted: flags.runB } : await offer(second, flags.runB);
  const { pairs, unpaired } = pairRuns(left, right);
  const runs: RunDiff[] = [];
  for (const [before, after] of pairs) runs.push(await pricedDiff(before, after, flags));
  const [onlyInA = [], onlyInB = []] = unpaired.map((alone) => alone.map((run) => headingOf(run, flags.redact)));
  const same = onlyInA.length + onlyInB.length === 0 && runs.every((diff) => diff.same);
  const outcome = { same, runs, onlyInA, onlyInB };
  await writeOutput(flags.json ? [stringifyJson(outcome, 2)] : textOf(outcome, [left.source, right.source], flags));
  return same;
}
