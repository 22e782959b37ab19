import type { Command } from 'commander';
import type { ViewFlags } from '../serve/commands.ts';
import { addServerOptions } from './server-options.ts';

export function addViewCommand(program: Command): void {
  const command = program
    .command('view')
    .description('open a log in the viewer, and watch it grow')
    .argument('<paths...>', 'logs or folders, read as one trace, or the URL of a Jaeger')
    .option('--follow', 'keep reading as the files grow and new ones appear')
    .option('--service <name>', 'the service of a Jaeger to list first')
    .option('--days <number>', 'how far back to list a Jaeger (default: 30)', Number);
  addServerOptions(command, 0).action(async (paths: string[], flags: ViewFlags) => {
    await (await import('../serve/commands.ts')).view(paths, flags);
  });
}
