import { InvalidArgumentError, type Command } from 'commander';
import type { DiffFlags } from './diff-logs.ts';
import { addReadOptions } from './shared-options.ts';

const DIFFERENT = 1;

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function addDiffCommand(program: Command): void {
  const command = program
    .command('diff')
    .description('compare two runs, in any formats; the status is 0 if they are the same and 1 if not')
    .argument('<a>', 'a log or a folder, or - for standard input')
    .argument('[b]', 'another; without it, two runs of the first are compared')
    .option('-a, --run-a <run>', 'the run of A: its id, its name, or its number from 1 (-1 is the last)')
    .option('-b, --run-b <run>', 'the run of B')
    .option('-C, --context <steps>', 'equal steps to show around each difference', wholeNumber, 2)
    .option('--full', 'show long changes whole')
    .option('--exact', 'also compare the ids, times and durations inside payloads')
    .option('--json', 'write JSON');
  addReadOptions(command).action(async (first: string, second: string | undefined, flags: DiffFlags) => {
    const { diffLogs } = await import('./diff-logs.ts');
    if (!(await diffLogs(first, second, flags))) process.exitCode = DIFFERENT;
  });
}
