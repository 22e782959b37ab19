// What the usual programs do to the files that they are given.
import { appended, patchActions, type FileAction } from '../file-actions.ts';
import { baseName } from '../paths.ts';
import type { Invocation } from '../types.ts';
import { gitWords, hasOption, operandsOf, printedBy, setOf } from './words.ts';

type Program = (args: string[], stdin: string | undefined) => FileAction[];

const read = (path: string): FileAction => ({ type: 'read', path });

const VIEWER_OPTIONS = setOf('-n -c');
const SCRIPT_OPTIONS = setOf('-e -f -A -B -C -m -g -t --regexp --expression --glob --include --exclude --exclude-dir');

/** The files of a program whose first operand is a pattern or a script, unless an option gives that. */
function filesAfterScript(args: string[]): string[] {
  const hasScript = args.some((arg) => /^(?:-[ef]|--(?:regexp|expression))(?:$|=)/.test(arg));
  // BSD's sed takes an empty suffix after -i.
  const operands = operandsOf(args, SCRIPT_OPTIONS).filter(Boolean);
  return hasScript ? operands : operands.slice(1);
}

const view: Program = (args) => operandsOf(args, VIEWER_OPTIONS).map(read);
const cat: Program = (args) => operandsOf(args).map(read);
const filter: Program = (args) => filesAfterScript(args).map(read);
const grep: Program = (args, stdin) => (hasOption(args, 'qlLc', 'quiet', 'count') ? [] : filter(args, stdin));
const jq: Program = (args, stdin) =>
  filter(
    args.filter((_, index) => ![args[index - 1], args[index - 2]].some((arg) => arg?.startsWith('--arg'))),
    stdin,
  );
const edited = (path: string): FileAction => ({ type: 'edit', path });
const remove: Program = (args) => operandsOf(args).map((path) => ({ type: 'delete', path }));
const patch: Program = (args, stdin) =>
  hasOption(args, 'R', 'check', 'dry-run', 'stat', 'reverse') ? [] : patchActions(stdin ?? args[0] ?? '');

/** What `-name` and `-delete` remove is known only as a glob. */
const find: Program = (args) => {
  const name = args[args.indexOf('-name') + 1];
  if (!args.includes('-delete') || !args.includes('-name') || args.includes('!') || args.includes('-not')) return [];
  return [{ type: 'delete', path: `${args[0]?.startsWith('-') ? '.' : args[0]}/${name}` }];
};

/** Each source of a `cp` or `mv`, and where it goes. */
function transfers(args: string[]): [from: string, to: string][] {
  const sources = operandsOf(args);
  const target = hasOption(args, 't', 'target-directory') ? sources.shift() : sources.pop();
  if (target === undefined) return [];
  const isFolder = sources.length > 1 || /(?:^|\/)\.{0,2}$|^~$|^\/tmp$/.test(target);
  return sources.map((from) => [from, isFolder ? `${target}/${baseName(from)}` : target]);
}

const move: Program = (args) => transfers(args).map(([path, to]) => ({ type: 'move', path, to }));

const tee: Program = (args, content) => {
  const appends = hasOption(args, 'a', 'append');
  return operandsOf(args).map((path) => (appends ? appended(path, content) : { type: 'write', path, content }));
};

const git: Program = (args, stdin) => {
  const [subcommand, ...rest] = gitWords(args);
  if (subcommand === 'apply') return patch(rest, stdin);
  if (hasOption(rest, 'n', 'dry-run', 'cached') || args.includes('-C')) return [];
  return subcommand === 'rm' ? remove(rest, stdin) : subcommand === 'mv' ? move(rest, stdin) : [];
};

const PROGRAMS = new Map<string, Program>([
  ...'cat tac nl less more bat strings xxd od base64 type get-content'.split(' ').map((name) => [name, cat] as const),
  ...['head', 'tail'].map((name) => [name, view] as const),
  ...['grep', 'egrep', 'rg'].map((name) => [name, grep] as const),
  ...['awk', 'yq'].map((name) => [name, filter] as const),
  ['jq', jq],
  ['find', find],
  ...['source', '.'].map((name) => [name, (args: string[]) => args.slice(0, 1).map(read)] as const),
  ...['rm', 'unlink'].map((name) => [name, remove] as const),
  ...['apply_patch', 'applypatch', 'patch'].map((name) => [name, patch] as const),
  ['sed', (args) => filesAfterScript(args).map(hasOption(args, 'i', 'in-place') ? edited : read)],
  ['perl', (args) => (args.some((arg) => /^-[a-z0]*i/.test(arg)) ? filesAfterScript(args).map(edited) : [])],
  ['curl', (args) => args.flatMap((arg) => /^(?:\w+=)?@(.+)/.exec(arg)?.[1] ?? []).map(read)],
  ['cp', (args) => transfers(args).flatMap(([from, path]) => [read(from), { type: 'write', path }])],
  ['mv', move],
  ['git', git],
  ['tee', tee],
]);

export function fileActionsOf({ program, args, stdin, redirects }: Invocation): FileAction[] {
  const actions = PROGRAMS.get(program)?.(args, stdin) ?? [];
  const content = redirects.length > 0 ? printedBy(program, args, stdin) : undefined;
  for (const { path, mode } of redirects) {
    if (mode === 'read') actions.push(read(path));
    else actions.push(mode === 'append' ? appended(path, content) : { type: 'write', path, content });
  }
  return actions;
}
