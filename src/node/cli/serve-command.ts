import type { Command } from 'commander';
import type { ServeFlags } from '../serve/commands.ts';
import { addServerOptions } from './server-options.ts';

const OTLP_HTTP_PORT = 4318;

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('receive OTLP, and logs of any format over HTTP or WebSocket, and show them live')
    .option('--append <file>', 'also add what is received to this file, as JSON Lines');
  addServerOptions(command, OTLP_HTTP_PORT).action(async (flags: ServeFlags) => {
    await (await import('../serve/commands.ts')).serve(flags);
  });
}
