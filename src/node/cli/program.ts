import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { messageOf, TraceError } from '../../model/error.ts';
import { isTraceError } from '../../read/is-trace-error.ts';
import { addCheckCommand } from './check-command.ts';
import { addDiffCommand } from './diff-command.ts';
import { largeInputIn } from './large-input.ts';
import { safeMessage, tell } from './messages.ts';
import { addRenderCommand } from './render-command.ts';
import { addRunCommand } from './run-command.ts';
import { addServeCommand } from './serve-command.ts';
import { readsWholeLogs } from './shared-options.ts';
import { MESSAGES, quiet, STDERR, writeMessage } from './standard-streams.ts';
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
const ENGINE_LIMIT = /^Invalid (?:string|array) length|maximum size exceeded|allocation failed/;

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

/** Ends the parsing of a command that another process has carried out. */
class CarriedOut extends Error {
  readonly status: number;

  constructor(status: number) {
    super();
    this.status = status;
  }
}

/** Comes before the commands' own hooks, which may use up a pipe that the child would need. */
async function prepare(command: Command, args: readonly string[]): Promise<void> {
  if (!readsWholeLogs(command)) return [process.stdout, process.stderr].forEach(quiet);
  const input = MESSAGES === STDERR ? await largeInputIn(command.args) : undefined;
  if (input === undefined) return;
  const { supervise } = await import('./supervisor.ts');
  throw new CarriedOut(await supervise(args, input, command.opts<{ output?: string }>().output));
}

/** What the user is told of an error. Only a fault of the program's own comes with its stack. */
function accountOf(error: unknown): string {
  if (error instanceof RangeError && ENGINE_LIMIT.test(error.message))
    return `The input is too large for this command (${error.message}). Split it, or write a part with --run or --range.`;
  return (isTraceError(error) || !(error instanceof Error) ? undefined : error.stack) ?? messageOf(error);
}

function createProgram(args: readonly string[], redact: boolean): Command {
  const program = new Command('traceglass')
    .description('Show what an AI agent did, from its log. Credentials are masked unless you say otherwise.')
    .version(manifest.version, '-v, --version', 'show the version')
    .helpOption('-h, --help', 'show this help')
    .addHelpText('after', EXAMPLES)
    .enablePositionalOptions()
    .hook('preSubcommand', refuseEarlyOptions)
    .hook('preAction', (_program, command) => prepare(command, args))
    .exitOverride()
    .configureOutput({
      writeOut: (text) => void quiet(process.stdout).write(text),
      writeErr: writeMessage,
      outputError: (message, write) => write(safeMessage(message.replace(/^error:/, 'traceglass:'), redact)),
    });
  for (const addCommand of COMMANDS) addCommand(program);
  return program;
}

/** Runs the command line and returns the exit status. */
export async function runCli(args: string[]): Promise<number> {
  // Read ahead of the parser, whose own errors quote arguments.
  const redact = !(args.includes('--') ? args.slice(0, args.indexOf('--')) : args).includes('--no-redact');
  try {
    await createProgram(args, redact).parseAsync(args, { from: 'user' });
    // A command that has a status of its own sets it there.
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT_OR_USAGE;
    if (error instanceof CarriedOut) return error.status;
    tell(accountOf(error), redact);
    return BAD_INPUT_OR_USAGE;
  }
}
