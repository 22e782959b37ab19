// Programs whose job is to run another.
import { firstOperand, hasOption, setOf } from './words.ts';

/** What a wrapper runs: a program with its arguments, or a script for a shell. */
export type Wrapped = string[] | string;

type Unwrap = (args: string[], stdin: string | undefined) => Wrapped[];

const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** A wrapper with options, of which `valued` take a value, and then `operands` words of its own. */
function prefix(valued = '', operands = 0): Unwrap {
  const options = setOf(valued);
  return (args) => {
    let start = firstOperand(args, options) + operands;
    while (ASSIGNMENT.test(args[start] ?? '') || args[start] === '--') start++;
    return start < args.length ? [args.slice(start)] : [];
  };
}

/** A wrapper that joins its words and hands them to a shell. */
const joined =
  (unwrap: Unwrap): Unwrap =>
  (args, stdin) =>
    unwrap(args, stdin).map((words) => (typeof words === 'string' ? words : words.join(' ')));

/** A program that wraps only under some subcommands, as `uv run` does. */
function under(subcommands: string, unwrap: Unwrap): Unwrap {
  const names = setOf(subcommands);
  return (args, stdin) => (names.has(args[0] ?? '') ? unwrap(args.slice(1), stdin) : []);
}

/** A wrapper that takes the rest of its words, after a switch, as a script. */
const afterSwitch =
  (pattern: RegExp): Unwrap =>
  (args) => {
    const index = args.findIndex((arg) => pattern.test(arg));
    return index === -1 ? [] : [args.slice(index + 1).join(' ')];
  };

const SHELL_OPTIONS = setOf('-o -O -eo -euo -euxo --rcfile --init-file');

const shell: Unwrap = (args, stdin) => {
  const start = firstOperand(args, SHELL_OPTIONS);
  const options = args.slice(0, start);
  if (hasOption(options, 'n') && !hasOption(options, 'c')) return [];
  const script = hasOption(options, 'c') ? args[start] : start >= args.length ? stdin : undefined;
  return script === undefined ? [] : [script];
};

const find: Unwrap = (args) => {
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const arg of args) {
    if (open === undefined && /^-(?:exec|ok)(?:dir)?$/.test(arg)) commands.push((open = []));
    else if (arg === ';' || arg === '+') open = undefined;
    else open?.push(arg);
  }
  return commands;
};

const plain = prefix();
const asUser = prefix('-u -g -h -p -C -D -R -T -U --user --group --chdir');
const inContainer = under('exec', prefix('-e -u -w --env --user --workdir', 1));
const runs = under('run', prefix('--with --python -p --project --directory --group --extra --env-file'));
const fetches = prefix('-p --package --from --with');
const python: Unwrap = (args) => (args[0] === '-m' && args.length > 1 ? [args.slice(1)] : []);

const WRAPPERS = new Map<string, Unwrap>([
  ...['sh', 'bash', 'zsh', 'dash', 'ksh', 'ash'].map((name) => [name, shell] as const),
  ...['nohup', 'setsid', 'builtin', 'busybox', 'cross-env', 'xvfb-run'].map((name) => [name, plain] as const),
  ...['uv', 'poetry', 'pipenv', 'pdm', 'hatch'].map((name) => [name, runs] as const),
  ...['npx', 'bunx', 'uvx'].map((name) => [name, fetches] as const),
  ...['npm', 'pnpm', 'yarn', 'bundle'].map((name) => [name, under('exec dlx', fetches)] as const),
  ...['python', 'py'].map((name) => [name, python] as const),
  ...['powershell', 'pwsh'].map((name) => [name, afterSwitch(/^-c(?:ommand)?$/i)] as const),
  ['cmd', afterSwitch(/^\/[ck]$/i)],
  ['su', (args) => (args.includes('-c') ? args.slice(args.indexOf('-c') + 1).slice(0, 1) : [])],
  ['sudo', asUser],
  ['doas', asUser],
  ['env', prefix('-u -C --unset --chdir')],
  ['command', (args, stdin) => (/^-[vV]$/.test(args[0] ?? '') ? [] : plain(args, stdin))],
  ['exec', prefix('-a')],
  ['time', prefix('-f -o')],
  ['nice', prefix('-n')],
  ['ionice', prefix('-c -n')],
  ['stdbuf', prefix('-i -o -e')],
  ['timeout', prefix('-s -k --signal --kill-after', 1)],
  ['xargs', prefix('-I -n -P -L -d -E -s -a')],
  ['find', find],
  ['eval', (args) => [args.join(' ')]],
  ['watch', joined(prefix('-n --interval'))],
  ['ssh', joined(prefix('-i -p -o -l -F -J -L -R -D', 1))],
  ['docker', (args, stdin) => inContainer(args[0] === 'compose' ? args.slice(1) : args, stdin)],
  ['docker-compose', inContainer],
  ['podman', inContainer],
  ['kubectl', (args) => (args.includes('exec') && args.includes('--') ? [args.slice(args.indexOf('--') + 1)] : [])],
]);

/** Wrappers whose command works on another machine's files. */
export const REMOTE = setOf('ssh docker docker-compose podman kubectl');

export const unwrap = (program: string, args: string[], stdin: string | undefined): Wrapped[] =>
  WRAPPERS.get(program)?.(args, stdin) ?? [];
