import { Option, type Command } from 'commander';
import { SEVERITIES } from '../../analysis/findings/score.ts';
import type { CheckFlags } from './check.ts';
import { addSharedOptions } from './shared-options.ts';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addCheckCommand(program: Command): void {
  const command = program
    .command('check')
    .description('list what went wrong and what was risky')
    .option('--json', 'write JSON')
    .addOption(
      new Option('--fail-on <severity>', 'exit with 1 if a finding is at least this severe').choices(SEVERITIES),
    )
    .option('--scope <path>', 'a folder or glob in which the agent was to work; may be repeated', collect)
    .option('--without <rules>', 'leave out these rules, separated by commas; may be repeated', collect)
    .option(
      '--rule-module <file>',
      'also apply the rules that this JavaScript module exports; may be repeated',
      collect,
    )
    .option('--list-rules', 'list the rules instead of applying them');
  addSharedOptions(command).action(async (paths: string[], flags: CheckFlags) => {
    const { check } = await import('./check.ts');
    process.exitCode = await check(paths, flags);
  });
}
