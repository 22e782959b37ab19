import { forEachChild, parse, type Command, type Redirection, type SyntaxNode } from 'unbash';
import { ELSEWHERE, joinPath } from '../paths.ts';
import type { Invocation } from '../types.ts';
import { firstOperand, printedBy } from './words.ts';
import { REMOTE, unwrap } from './wrappers.ts';

/** Each wrapper or substitution has what is inside it read again, so the limit keeps the time linear. */
const MAX_DEPTH = 12;
const MAX_OPENINGS = 2000;
const MAX_FOLDER_LENGTH = 1024;
/** Stands for a folder that cannot be known, as a variable would. */
const UNKNOWN_FOLDER = '$PWD';
const SUBSTITUTION = /[$<>]\(|`/;

/** Where a shell is. A subshell has its own. */
interface Place {
  folder: string;
}

/** A part of a script that is still to be read. */
interface Task {
  node: SyntaxNode;
  source: string;
  place: Place;
  depth: number;
  /** The command that pipes into this one. */
  feeder?: SyntaxNode;
}

function programOf(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1).toLowerCase();
  return name.replace(/\.(?:exe|cmd)$|(?<=^python|^pip)[\d.]+$/, '');
}

function wordsOf({ name, args }: Command): string[] {
  const words = args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text));
  return name === undefined ? [] : [name.value, ...words];
}

function hereText(redirects: readonly Redirection[]): string | undefined {
  const here = redirects.findLast(({ type }) => type !== 'Redirect');
  return here?.type === 'HereDoc' ? here.body.text : here && `${here.target?.value ?? ''}\n`;
}

function pipedFrom(feeder: SyntaxNode | undefined): string | undefined {
  if (feeder?.type !== 'Command') return undefined;
  const [program = '', ...args] = wordsOf(feeder);
  return printedBy(program, args, hereText(feeder.redirects));
}

function filesOf(redirects: readonly Redirection[]): Invocation['redirects'] {
  const files: Invocation['redirects'] = [];
  for (const redirect of redirects) {
    if (redirect.type !== 'Redirect' || redirect.target === undefined || redirect.operator.endsWith('&')) continue;
    const mode = redirect.operator === '<' ? 'read' : redirect.operator.endsWith('>>') ? 'append' : 'write';
    files.push({ path: redirect.target.value, mode });
  }
  return files;
}

function changeFolder(place: Place, args: readonly string[]): void {
  if (place.folder === ELSEWHERE) return;
  const target = args[firstOperand(args)] ?? (args.length === 0 ? '~' : UNKNOWN_FOLDER);
  const folder = joinPath(place.folder, target);
  place.folder = /[$`]/.test(target) || folder.length > MAX_FOLDER_LENGTH ? UNKNOWN_FOLDER : folder;
}

/** The parser slows down on thousands of unclosed substitutions or heredocs, so a script is read only up to a limit. */
function readablePart(script: string): string {
  if (script.length < 2 * MAX_OPENINGS) return script;
  let count = 0;
  for (const { index } of script.matchAll(/[$<>]\(|<</g)) if (++count > MAX_OPENINGS) return script.slice(0, index);
  return script;
}

function scriptTask(script: string, folder: string, depth: number): Task {
  const source = readablePart(script);
  return { node: parse(source), source, place: { folder }, depth };
}

/** Adds the programs of one simple command to `found`, and the scripts that it hands to a shell to `next`. */
function readCommand(command: Command, task: Task, found: Invocation[], next: Task[]): void {
  const { place, source } = task;
  const text = source.slice(command.pos, command.end);
  let redirects = filesOf(command.redirects);
  const input = hereText(command.redirects) ?? pipedFrom(task.feeder);
  const pending = [{ words: wordsOf(command), depth: task.depth, folder: place.folder, stdin: input }];
  for (const { words, depth, folder, stdin } of pending) {
    const program = programOf(words[0] ?? '');
    const args = words.slice(1);
    const wrapped = depth < MAX_DEPTH ? unwrap(program, args, stdin) : [];
    // The shell opens the files, so they are local even when the program is not.
    const isRemote = wrapped.length > 0 && REMOTE.has(program);
    if (wrapped.length === 0 || (redirects.length > 0 && (isRemote || typeof wrapped[0] === 'string'))) {
      found.push({ program, args, text, folder, stdin, redirects });
      redirects = [];
    }
    if (program === 'cd' || program === 'pushd') changeFolder(place, args);
    else if (program === 'popd') place.folder = UNKNOWN_FOLDER;
    const innerFolder = isRemote ? ELSEWHERE : folder;
    for (const inner of wrapped) {
      if (typeof inner === 'string') next.push(scriptTask(inner, innerFolder, depth + 1));
      // Input is read once, so of several programs only the first gets it.
      else
        pending.push({
          words: inner,
          depth: depth + 1,
          folder: innerFolder,
          stdin: inner === wrapped[0] ? stdin : undefined,
        });
    }
  }
}

function visit(task: Task, found: Invocation[], next: Task[]): void {
  const { node } = task;
  const depth = task.depth + Number(node.type.endsWith('Expansion') || node.type === 'ProcessSubstitution');
  if (depth > MAX_DEPTH) return;
  const source = (node.type === 'Script' ? node.source : undefined) ?? task.source;
  const isOwnShell = node.type === 'Subshell' || node.type === 'CommandExpansion';
  const place = isOwnShell ? { ...task.place } : task.place;
  if (node.type === 'Command') {
    readCommand(node, task, found, next);
    // Taking words apart is the slow part of parsing, and only a substitution can hide a command in one.
    if (node.redirects.length === 0 && !SUBSTITUTION.test(source.slice(node.pos, node.end))) return;
  } else if (node.type === 'Redirected') {
    const text = source.slice(node.command.end, node.end).trim();
    found.push({ program: '', args: [], text, folder: place.folder, redirects: filesOf(node.redirects) });
  }
  let feeder: SyntaxNode | undefined;
  forEachChild(node, (child) => {
    next.push({ node: child, source, place, depth, feeder });
    if (node.type === 'Pipeline') feeder = child;
  });
}

/** The programs that a command line starts, in the order written. Quoted text and heredocs are data, as to a shell. */
export function invocationsOf(line: string): Invocation[] {
  const found: Invocation[] = [];
  const tasks = [scriptTask(line, '', 0)];
  const next: Task[] = [];
  for (let task = tasks.pop(); task !== undefined; task = tasks.pop()) {
    visit(task, found, next);
    for (let child = next.pop(); child !== undefined; child = next.pop()) tasks.push(child);
  }
  return found;
}
