import { InvalidArgumentError, type Command } from 'commander';
import { addRedactOptions } from './shared-options.ts';
import type * as Actions from './tracing-actions.ts';

const actions = (): Promise<typeof Actions> => import('./tracing-actions.ts');

function parseLimit(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 up.');
  return Number(text);
}

function addGlobOptions(command: Command, included: string): Command {
  return command
    .option('--include <glob...>', `the files to instrument (default: ${included})`)
    .option('--exclude <glob...>', 'the files to leave as they are (default: tests and configuration files)');
}

export function addTracingCommands(program: Command): void {
  const instrument = program
    .command('instrument')
    .description('write a copy of a project that records its function calls')
    .option('--project <tsconfig>', 'the tsconfig, or its folder', 'tsconfig.json')
    .option('--outDir <dir>', 'where to write, relative to the project', '.instrumented')
    .option('--srcDir <dir>', 'the folder that is included by default', 'src');
  addGlobOptions(instrument, 'all in --srcDir')
    .option('--verbose', 'show the resolved settings, and what became of each file')
    .action(async (flags: Actions.InstrumentFlags) => (await actions()).instrument(flags));

  const trace = program
    .command('trace')
    .description('run a Node program and record its function calls')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'such as: node app.ts')
    .passThroughOptions()
    .option('--dir <dir>', 'where to record (default: $LIBTRACE_DIR, or .libtrace)')
    .option('-o, --output <file>', 'then write an HTML report to this file');
  addRedactOptions(addGlobOptions(trace, 'all in this folder')).action(
    async (command: string[], flags: Actions.TraceFlags) => (await actions()).trace(command, flags),
  );

  const replay = program
    .command('replay')
    .description('turn recorded function calls into files that make them again and check the result')
    .argument('<path>', 'a trace file, or a folder of them')
    .option('--outDir <dir>', 'where to write (default: beside the trace)')
    .option('--project <dir>', 'the traced project, if it has moved')
    .option('--limit <n>', 'the most calls of each function', parseLimit, 1000)
    .option('--call <id>', 'write only this call, by the id that the viewer shows')
    .option('--returns <json>', 'with --call: what it should have returned, so that its test fails until it does')
    .option('--test', 'then run every replay there as a node:test test');
  addRedactOptions(replay).action(async (path: string, flags: Actions.ReplayFlags) =>
    (await actions()).replay(path, flags),
  );
}
