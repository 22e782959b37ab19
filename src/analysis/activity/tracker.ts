import { parseEmbeddedJson } from '../../json/parse.ts';
import { asId, asObject, asString } from '../../json/values.ts';
import type { EventKey, StepEvent, ToolCallEvent, ToolResultEvent, TraceEvent } from '../../model/events.ts';
import { entryOf } from '../../model/maps.ts';
import type { Run } from '../../model/trace.ts';
import type { FileAction } from './file-actions.ts';
import { FileHistory } from './file-history.ts';
import { hasNoOutcome, resultOf, wasDeclined } from './outcomes.ts';
import { ELSEWHERE, isAbsolute, isWithin, joinPath, locate } from './paths.ts';
import { fileActionsOf } from './shell/file-programs.ts';
import { packageChangesOf } from './shell/installs.ts';
import { testResultsIn } from './test-results.ts';
import { recordedStatusOf, testRunOf, totalsIn } from './test-runs.ts';
import { commandLineOf, FileTools, startingFolderOf, toolKindOf, type ToolKind } from './tools.ts';
import type { Activity, ActivityParsers, DependencyChange, Invocation, ShellCommand, TestRun } from './types.ts';

/** A path that depends on a variable or on `find`, or that is a device. */
const NO_FILE = /[$`]|\{\}|^\/dev\/|^-?$/;

const RECALLED = 8;

/** An agent in a loop gives the same few commands, and gets the same output, any number of times. */
function recalling<Result>(compute: (text: string) => Result): (text: string) => Result {
  const recent: { text: string; result: Result }[] = [];
  let count = 0;
  return (text) => {
    const known = recent.find((each) => each.text === text);
    return (known ?? (recent[count++ % RECALLED] = { text, result: compute(text) })).result;
  };
}

function statusOf(result: ToolResultEvent | undefined): ShellCommand['status'] {
  if (result === undefined || hasNoOutcome(result)) return 'unknown';
  return !result.isError ? 'succeeded' : wasDeclined(result) ? 'refused' : 'failed';
}

/** Where the shell was, for agents that keep one shell and say so in every record. */
function folderIn(record: unknown): string | undefined {
  const { cwd, state } = asObject(record) ?? {};
  return asString(cwd ?? asObject(typeof state === 'string' ? parseEmbeddedJson(state) : state)?.working_dir);
}

function recordedDependency({ data, key }: StepEvent): DependencyChange[] {
  const { manifestPath, packageName, change, beforeVersion, afterVersion } = asObject(data) ?? {};
  if (typeof packageName !== 'string' || (change !== 'added' && change !== 'removed' && change !== 'updated'))
    return [];
  const versions = { beforeVersion: asString(beforeVersion) ?? null, afterVersion: asString(afterVersion) ?? null };
  return [{ manifestPath: asString(manifestPath) ?? '', packageName, change, ...versions, event: key }];
}

/** Works out a run's activity, an event at a time. What the log records outright wins over what is derived. */
export class ActivityTracker {
  readonly #run: Run;
  readonly #commands: ShellCommand[] = [];
  readonly #testRuns: Record<'recorded' | 'derived' | 'printed', TestRun[]> = {
    recorded: [],
    derived: [],
    printed: [],
  };
  readonly #dependencies: Record<'recorded' | 'derived', DependencyChange[]> = { recorded: [], derived: [] };
  readonly #files: FileHistory;
  readonly #tools: FileTools;
  readonly #kinds = new Map<string, ToolKind>();
  readonly #lastChanges = new Map<string, string>();
  /** Commands that outlasted their call, by the note on its result. */
  readonly #running = new Map<string | undefined, ShellCommand>();
  readonly #invocationsOf: ActivityParsers['invocationsOf'];
  readonly #totalsIn = recalling(totalsIn);
  #cwd: string | undefined;

  constructor(run: Run, parsers: ActivityParsers) {
    this.#run = run;
    this.#files = new FileHistory(parsers.dependencyChangesBetween, (change) => this.#addDependency(change));
    this.#tools = new FileTools(parsers.invocationsOf);
    this.#invocationsOf = recalling(parsers.invocationsOf);
    const cwd = asString(run.meta?.cwd);
    this.#cwd = cwd ? joinPath('', cwd) : undefined;
  }

  get activity(): Activity {
    const { recorded, printed, derived } = this.#testRuns;
    // A recorder names the repository in which it has seen every change.
    const repository = asString(this.#run.meta?.repository);
    const root = repository === undefined ? undefined : joinPath('', repository);
    const isWatched = (path: string): boolean => root !== undefined && isWithin(root, joinPath(this.#cwd ?? '', path));
    return {
      cwd: this.#cwd,
      commands: this.#commands,
      testRuns: [recorded, printed].find(({ length }) => length > 0) ?? derived,
      fileReads: this.#files.reads,
      fileEdits: this.#files.editsExcept(isWatched),
      dependencyChanges: this.#dependenciesExcept(isWatched),
    };
  }

  read(event: TraceEvent): void {
    if (event.kind === 'tool_call') this.#readCall(event);
    else if (event.kind === 'file_change')
      this.#files.record(event, locate(this.#cwd, event.path), event.oldPath && locate(this.#cwd, event.oldPath));
    else if (event.kind === 'step' && event.type === 'dependency')
      this.#dependencies.recorded.push(...recordedDependency(event));
    // Our recorder has looked through its output already; nactograph has not.
    else if (event.kind === 'output' && this.#run.meta?.recorder === undefined)
      for (const { status, summary } of testResultsIn(event.text))
        this.#testRuns.printed.push({ command: '', status, summary, event: event.key });
  }

  #dependenciesExcept(isWatched: (path: string) => boolean): DependencyChange[] {
    const { recorded, derived } = this.#dependencies;
    const names = new Set(recorded.map(({ packageName }) => packageName));
    return derived
      .filter(({ packageName, manifestPath }) => !names.has(packageName) && !(manifestPath && isWatched(manifestPath)))
      .concat(recorded)
      .sort((left, right) => left.event - right.event);
  }

  #readCall(call: ToolCallEvent): void {
    if (call.name === 'write_stdin') return this.#readPoll(call);
    const kind = entryOf(this.#kinds, call.name, toolKindOf);
    if (kind === 'other') return;
    const result = resultOf(this.#run, call);
    const folder = folderIn(this.#run.records[call.record]) ?? '';
    if (this.#cwd === undefined && isAbsolute(folder)) this.#cwd = joinPath('', folder);
    if (kind === 'shell') return this.#readCommand(call, result, joinPath(folder, startingFolderOf(call.args) ?? ''));
    if (result?.isError) return;
    for (const action of this.#tools.actionsOf(call, kind, result?.text ?? '')) this.#apply(action, folder, call.key);
  }

  #readCommand(call: ToolCallEvent, result: ToolResultEvent | undefined, folder: string): void {
    const { key } = call;
    const line = commandLineOf(call);
    if (!line) return;
    const invocations = this.#invocationsOf(line);
    const command = { line, invocations, folder, status: statusOf(result), event: key };
    this.#commands.push(command);
    if (result?.note?.startsWith('running')) this.#running.set(result.note, command);
    if (result !== undefined) this.#readTests(command, result);
    if (command.status === 'refused') return;
    // Of a line that failed, the last program is the likeliest not to have done its work.
    const done = command.status === 'failed' ? invocations.slice(0, -1) : invocations;
    const isListing = invocations.length === 1 && invocations[0]?.program === 'cat' && invocations[0].args.length === 1;
    for (const invocation of done) this.#readInvocation(invocation, folder, key, isListing ? result?.text : undefined);
  }

  /** How such a command ended is in the result of the last call that waited for it. */
  #readPoll(call: ToolCallEvent): void {
    const note = `running with session ID ${asId(asObject(call.args)?.session_id)}`;
    const [command, result] = [this.#running.get(note), resultOf(this.#run, call)];
    if (command === undefined || result === undefined || hasNoOutcome(result)) return;
    this.#running.delete(note);
    command.status = statusOf(result);
    if (this.#testRuns.derived.at(-1)?.event !== command.event) this.#readTests(command, result);
  }

  #readTests(command: ShellCommand, result: ToolResultEvent): void {
    const status = recordedStatusOf(result);
    const derived = testRunOf(command, result.text, this.#totalsIn);
    if (status !== undefined) {
      const summary = derived?.summary || (result.text.includes('\n') ? '' : result.text);
      this.#testRuns.recorded.push({ command: command.line, status, summary, event: command.event });
    } else if (derived !== undefined) this.#testRuns.derived.push(derived);
  }

  #readInvocation(invocation: Invocation, start: string, event: EventKey, listing: string | undefined): void {
    if (invocation.folder === ELSEWHERE) return;
    const folder = joinPath(start, invocation.folder);
    for (const action of fileActionsOf(invocation)) {
      if (NO_FILE.test(action.path) || (folder.includes('$') && !isAbsolute(action.path))) continue;
      this.#apply(action.type === 'read' ? { ...action, listing } : action, folder, event);
    }
    for (const change of packageChangesOf(invocation)) {
      const manifestPath = change.manifestPath && locate(this.#cwd, joinPath(folder, change.manifestPath));
      this.#addDependency({ ...change, manifestPath, event });
    }
  }

  #apply(action: FileAction, folder: string, event: EventKey): void {
    const place = (path: string): string => locate(this.#cwd, joinPath(folder, path));
    const path = place(action.path);
    this.#files.apply(action.type === 'move' ? { ...action, path, to: place(action.to) } : { ...action, path }, event);
  }

  /** An edit of the manifest and the install that follows it are one change. */
  #addDependency(change: DependencyChange): void {
    if (this.#lastChanges.get(change.packageName) === change.change) return;
    this.#lastChanges.set(change.packageName, change.change);
    this.#dependencies.derived.push(change);
  }
}
