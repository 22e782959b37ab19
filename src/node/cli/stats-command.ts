import type { Command } from 'commander';
import { addSharedOptions } from './shared-options.ts';
import type { StatsFlags } from './write-stats.ts';

export function addStatsCommand(program: Command): void {
  const command = program
    .command('stats')
    .description('count the messages, calls, errors, tokens and cost in a log')
    .option('--json', 'write JSON')
    .option('--audit', 'also count the secrets that an export would mask, by rule');
  addSharedOptions(command).action(async (paths: string[], flags: StatsFlags) => {
    await (await import('./write-stats.ts')).writeStats(paths, flags);
  });
}
