// Agents name their tools as they please, so a tool is known by a word in its name and the shape of its arguments.
import { asList, asNumber, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import type { ToolCallEvent } from '../../model/events.ts';
import { compare, editOf, linesOf } from '../../view/edits.ts';
import { appended, hunksOf, patchActions, type FileAction } from './file-actions.ts';
import { quoteWords } from './shell/words.ts';
import type { ActivityParsers } from './types.ts';

type ShellParser = ActivityParsers['invocationsOf'];

export type ToolKind = 'shell' | 'editor' | 'delete' | 'move' | 'edit' | 'read' | 'other';

const KINDS: readonly (readonly [RegExp, ToolKind])[] = [
  [/bash|shell|terminal|command|cmd|exec(?:ute)?$|^(?:run|z?sh)$/i, 'shell'],
  [/editor$|based_edit_tool$/i, 'editor'],
  [/(?:delete|remove)_?file/i, 'delete'],
  [/(?:move|rename)_?file/i, 'move'],
  [/edit|write|replace|patch|diff$|^(?:create|insert)$|(?:create|save|update|append)_?(?:to_)?file/i, 'edit'],
  [/read|view|grep$|^(?:open|cat)$|(?:get|open)_?file/i, 'read'],
];

export const toolKindOf = (name: string): ToolKind => KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? 'other';

const isWords = (value: unknown): value is string[] => isList(value) && value.every((word) => typeof word === 'string');

/** The command line that a shell tool was given, as text or as a list of arguments. */
export function commandLineOf({ name, args }: ToolCallEvent): string | undefined {
  // Codex's `exec` takes JavaScript, and the commands that it runs are calls of their own.
  if (!isObject(args))
    return name === 'exec' && /\btools[.[]|\btext\(/.test(asString(args) ?? '') ? undefined : asString(args);
  const { command, cmd, commands, script, keystrokes, CommandLine } = asObject(args.action) ?? args;
  const given = command ?? cmd ?? script ?? keystrokes ?? CommandLine;
  if (typeof given === 'string') return isWords(args.args) ? `${given} ${quoteWords(args.args)}`.trimEnd() : given;
  if (isWords(given)) return given.length === 1 ? given[0] : quoteWords(given);
  return isWords(commands) ? commands.join('\n') : asString(commands);
}

/** The folder in which a shell tool was told to start. */
export function startingFolderOf(args: unknown): string | undefined {
  if (!isObject(args)) return undefined;
  return asString(args.workdir ?? args.cwd ?? args.working_directory ?? args.dir_path ?? args.directory);
}

function pathOf(args: JsonObject): string | undefined {
  const { file_path, filePath, path, filename, absolute_path, target_file, notebook_path, file } = args;
  return asString(file_path ?? filePath ?? path ?? filename ?? absolute_path ?? target_file ?? notebook_path ?? file);
}

function readOf(args: JsonObject, path: string, output: string): FileAction {
  const isPart = (args.offset ?? args.limit ?? args.view_range ?? args.start_line ?? args.pattern) !== undefined;
  return { type: 'read', path, listing: isPart ? undefined : output };
}

function editsOf(args: JsonObject, path: string, output: string): FileAction[] {
  const content = asString(args.content ?? args.contents ?? args.file_text);
  if (content !== undefined && (args.append === true || args.mode === 'append')) return [appended(path, content)];
  if (content !== undefined) {
    const says = /created|(has been updated|overwr)/i.exec(output.slice(0, 200).replace(path, ''));
    return [{ type: 'write', path, content, isNew: says === null ? undefined : says[1] === undefined }];
  }
  if (args.old_string === '') return [{ type: 'write', path, content: asString(args.new_string), isNew: true }];
  const inserted = asString(args.insert_text);
  return [inserted === undefined ? { type: 'edit', path, diff: editOf(args) } : appended(path, inserted)];
}

/** Codex's own account of a patch, and one operation of the Responses API's. */
function patchToolActions(args: JsonObject, output: string): FileAction[] {
  const { type, path, diff } = asObject(args.operation) ?? args;
  const hunks = asString(diff) ?? '';
  if (typeof path === 'string' && typeof type === 'string' && type.endsWith('_file')) {
    const change = type === 'create_file' ? 'added' : 'modified';
    return [type === 'delete_file' ? { type: 'delete', path } : { type: 'edit', path, change, diff: hunksOf(hunks) }];
  }
  const patched = patchActions(asString(args.patch ?? args.input ?? args.patchText) ?? hunks);
  const listed = Array.from(output.matchAll(/^(add|delete|update) (.+)/gm));
  if (listed.length === 0) return patched;
  const diffs = new Map(patched.map((action) => [action.path, 'diff' in action ? action.diff : undefined]));
  return listed.map(([, verb, path = '']) =>
    verb === 'delete'
      ? { type: 'delete', path, diff: diffs.get(path) }
      : { type: 'edit', path, change: verb === 'add' ? 'added' : 'modified', diff: diffs.get(path) },
  );
}

/** An editor's arguments, also where they came as a command line: `str_replace_editor create a.py --file_text …`. */
function editorArguments(name: string, args: JsonObject, invocationsOf: ShellParser): JsonObject {
  const line = asString(args.command);
  if (!line?.startsWith(`${name} `)) return args;
  const [command, path, ...rest] = invocationsOf(line)[0]?.args ?? [];
  const options = rest.flatMap((word, index) => (index % 2 === 0 ? [[word.slice(2), rest[index + 1]] as const] : []));
  return { ...Object.fromEntries(options), command, path };
}

/** Turns calls of file tools into what they do. */
export class FileTools {
  /** SWE-agent's `edit` works on the file that it last opened. */
  #openFile: string | undefined;
  readonly #invocationsOf: ShellParser;

  constructor(invocationsOf: ShellParser) {
    this.#invocationsOf = invocationsOf;
  }

  actionsOf({ name, args: given }: ToolCallEvent, kind: ToolKind, output: string): FileAction[] {
    if (!isObject(given)) return kind === 'edit' ? patchActions(asString(given) ?? '') : [];
    const args = kind === 'editor' ? editorArguments(name, given, this.#invocationsOf) : given;
    const path = pathOf(args);
    if (kind === 'move') {
      const from = asString(args.source ?? args.old_path ?? args.from) ?? path;
      const to = asString(args.destination ?? args.new_path ?? args.to);
      return from === undefined || to === undefined ? [] : [{ type: 'move', path: from, to }];
    }
    if (/^(?:open|create|edit|insert)$/.test(name)) {
      const action = this.#inWindow(name, args, path);
      if (action !== undefined) return [action];
    }
    if (kind === 'edit' && /patch|diff/i.test(name)) {
      const actions = patchToolActions(args, output);
      if (actions.length > 0) return actions;
    }
    if (path === undefined)
      return kind === 'read' ? asList(args.paths).map((each) => ({ type: 'read', path: asString(each) ?? '' })) : [];
    if (kind === 'delete') return [{ type: 'delete', path }];
    return kind === 'read' || args.command === 'view' ? [readOf(args, path, output)] : editsOf(args, path, output);
  }

  #inWindow(name: string, args: JsonObject, named: string | undefined): FileAction | undefined {
    const line = asString(args.command) ?? '';
    if (name === 'open' || name === 'create') {
      const path = (this.#openFile = named ?? this.#invocationsOf(line)[0]?.args[0]);
      if (path === undefined || (args.content ?? args.file_text) !== undefined) return undefined;
      return name === 'open' ? { type: 'read', path } : { type: 'write', path, content: '', isNew: true };
    }
    const path = this.#openFile;
    if (path === undefined || named !== undefined) return undefined;
    if (typeof args.search === 'string')
      return { type: 'edit', path, diff: compare(args.search, asString(args.replace) ?? '') };
    const [heading = '', first = asNumber(args.start_line), last = asNumber(args.end_line)] =
      /^edit (\d+):(\d+).*\n/.exec(line) ?? [];
    const text = asString(args.replacement_text ?? args.text) ?? line.slice(heading.length).replace(/end_of_edit$/, '');
    const removedUnseen = Math.max(0, asNumber(Number(last) - Number(first) + 1) ?? 0);
    return { type: 'edit', path, diff: linesOf(text, 'added'), removedUnseen };
  }
}
