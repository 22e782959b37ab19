import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { messageOf, TraceError } from '../../model/error.ts';
import { isTraceError } from '../../read/is-trace-error.ts';
import { addCheckCommand } from './check-command.ts';
import { addDiffCommand } from './diff-command.ts';
import { safeMessage, tell } from './messages.ts';
import { addRenderCommand } from './render-command.ts';
import { addRunCommand } from './run-command.ts';
import { addServeCommand } from './serve-command.ts';
import { addStatsCommand } from './stats-command.ts';
import { addTracingCommands } from './tracing-commands.ts';
import { addViewCommand } from './view-command.ts';

const COMMANDS = [
  addRenderCommand,
  addStatsCommand,
  addCheckCommand,
  addDiffCommand,
  addViewCommand,
  addServeCommand,
  addRunCommand,
  addTracingCommands,
];

const BAD_INPUT_OR_USAGE = 2;

const EXAMPLES = `
Examples:
  traceglass run.json                     a Mermaid sequence diagram
  traceglass session.jsonl -f text -s     everything that was said, in full
  traceglass run.json -f svg -o run.svg   a picture
  traceglass logs/ -f markdown            every log in a folder
  traceglass run.json -f html -o run.html a report with the whole viewer
  traceglass check run.json               what went wrong
  cat run.json | traceglass stats --json`;

/** An option in front of a command would otherwise be accepted and have no effect. */
function refuseEarlyOptions(program: Command, command: Command): void {
  if (Object.keys(program.opts()).some((name) => program.getOptionValueSource(name) === 'cli'))
    throw new TraceError(`Put the options after "${command.name()}".`);
}

function createProgram(redact: boolean): Command {
  // By the package's own name, which holds wherever the build puts this file.
  const { version } = createRequire(import.meta.url)('traceglass/package.json') as { version: string };
  const program = new Command('traceglass')
    .description('Show what an AI agent did, from its log. Credentials are masked unless you say otherwise.')
    .version(version, '-v, --version', 'show the version')
    .helpOption('-h, --help', 'show this help')
    .addHelpText('after', EXAMPLES)
    .enablePositionalOptions()
    .hook('preSubcommand', refuseEarlyOptions)
    .exitOverride()
    .configureOutput({
      outputError: (message, write) => write(safeMessage(message.replace(/^error:/, 'traceglass:'), redact)),
    });
  for (const addCommand of COMMANDS) addCommand(program);
  return program;
}

/** Runs the command line and returns the exit status. */
export async function runCli(args: string[]): Promise<number> {
  // Read ahead of the parser, whose own errors quote arguments.
  const redact = !(args.includes('--') ? args.slice(0, args.indexOf('--')) : args).includes('--no-redact');
  // A write that fails is reported to its caller; unheard, the event would also end the process with a stack trace.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  try {
    await createProgram(redact).parseAsync(args, { from: 'user' });
    // A command that has a status of its own sets it there.
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT_OR_USAGE;
    const stack = isTraceError(error) || !(error instanceof Error) ? undefined : error.stack;
    tell(stack ?? messageOf(error), redact);
    return BAD_INPUT_OR_USAGE;
  }
}
