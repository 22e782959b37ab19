import type { Command } from 'commander';
import type { RecordOptions } from '../record/record.ts';
import { addRedactOptions } from './shared-options.ts';

export function addRunCommand(program: Command): void {
  const command = program
    .command('run')
    .description('run a command, and record its terminal, commands, tests and changes to files')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the program and its arguments')
    .passThroughOptions()
    .option('--output-dir <dir>', 'where the folder of each session goes', './blackbox-sessions')
    .option(
      '--scope <path>',
      'a folder or glob in which the command is to work; may be repeated',
      (path, earlier: string[] = []) => [...earlier, path],
    );
  addRedactOptions(command).action(async (words: [string, ...string[]], flags: RecordOptions) => {
    const { record } = await import('../record/record.ts');
    process.exitCode = await record(words, flags);
  });
}
