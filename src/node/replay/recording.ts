// The calls in a folder of traces, with as much of each as a replay needs.
import { createReadStream, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { callIdOf, isLine, type Line } from '../../formats/libtrace/detect.ts';
import { asList, asObject, asString, isObject } from '../../json/values.ts';
import { addTo, entryOf } from '../../model/maps.ts';

export interface LoggedCall {
  id: number;
  fnId: string;
  runId: string | undefined;
  parentId?: number;
  start?: number;
  end?: number;
  /** Kept if the call is wanted, or has free variables. */
  enter?: Line;
  /** Kept if the call is wanted. */
  exit?: Line;
  isWanted: boolean;
  /** The free variables that it left changed. */
  changed: string[];
  hasUnrecordedChildren?: boolean;
}

export function pathOf(fnId: string): string {
  return fnId.split('#').slice(0, -3).join('#');
}

/** Not with readline, which also ends a line at the U+2028 in a string. */
async function* linesOf(file: string): AsyncGenerator<string> {
  let open = '';
  for await (const chunk of createReadStream(file, 'utf8') as AsyncIterable<string>) {
    const lines = chunk.split('\n');
    lines[0] = open + (lines[0] ?? '');
    open = lines.pop() ?? '';
    yield* lines;
  }
  yield open;
}

function parse(text: string): Line | undefined {
  try {
    const record: unknown = JSON.parse(text);
    return isObject(record) && isLine(record) ? record : undefined;
  } catch {
    return undefined;
  }
}

/** Which of the calls in a file or folder to replay. */
export interface Wanted {
  /** The most calls of one function. */
  limit: number;
  /** The id of the only call. */
  call?: string;
}

export class Recording {
  readonly folder: string;
  readonly calls = new Map<number, LoggedCall>();
  readonly children = new Map<number, LoggedCall[]>();
  /** The source roots that the traces name. */
  readonly roots = new Set<string>();
  /** Wanted calls beyond the limit, and lines of the wanted files that are no trace. */
  beyondLimit = 0;
  badLines = 0;
  readonly #wanted: Wanted;
  readonly #wantedCounts = new Map<string, number>();
  /** By file and name: a variable's first value, or nothing once it has had another. */
  readonly #values = new Map<string, string | undefined>();
  readonly #changed = new Set<string>();
  readonly #listedBy = new Map<number, number>();

  private constructor(folder: string, wanted: Wanted) {
    this.folder = folder;
    this.#wanted = wanted;
  }

  /** The calls in `path` are the wanted ones. What they called is in the files beside it. */
  static async read(path: string, wanted: Wanted): Promise<Recording> {
    const isFolder = statSync(path).isDirectory();
    const recording = new Recording(resolve(isFolder ? path : dirname(path)), wanted);
    const files = readdirSync(recording.folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name.endsWith('.jsonl'))
      .map(({ name }) => join(recording.folder, name));
    for (const file of files.sort()) if (file !== resolve(path)) await recording.#readFile(file, isFolder);
    if (!isFolder) await recording.#readFile(path, true);
    for (const call of recording.calls.values()) {
      call.parentId ??= recording.#listedBy.get(call.id);
      if (call.parentId !== undefined && call.parentId < call.id) addTo(recording.children, call.parentId, call);
    }
    return recording;
  }

  isConstant(file: string, name: string): boolean {
    return this.#values.get(`${file}#${name}`) !== undefined;
  }

  /** Whether any call left a variable of this name changed. */
  wasChanged(file: string, name: string): boolean {
    return this.#changed.has(`${file}#${name}`);
  }

  /** In the order in which they began, without the callbacks that it left for after its end. */
  descendantsOf(call: LoggedCall): LoggedCall[] {
    const found = [call];
    for (const { id } of found)
      for (const child of this.children.get(id) ?? [])
        if ((child.start ?? 0) <= (call.end ?? Infinity)) found.push(child);
    return found.slice(1).sort((left, right) => left.id - right.id);
  }

  async #readFile(file: string, isWanted: boolean): Promise<void> {
    for await (const text of linesOf(file)) {
      const line = parse(text.replace(/^\uFEFF/, ''));
      if (line !== undefined) this.#add(line, isWanted);
      else if (isWanted && text.trim() !== '') this.badLines++;
    }
  }

  #add(line: Line, isInWantedFile: boolean): void {
    const { type, fnId, timeUs, env, childInvocations, unrecorded } = line.json;
    const id = callIdOf(line.json);
    const time = typeof timeUs === 'number' ? timeUs : undefined;
    const variables = Object.entries(asObject(env) ?? {}).map(
      ([name, value]) => [name, JSON.stringify(value)] as const,
    );
    for (const [name, text] of variables) {
      const key = `${pathOf(fnId)}#${name}`;
      this.#values.set(key, !this.#values.has(key) || this.#values.get(key) === text ? text : undefined);
    }
    if (type === 'enter') return this.#begin(line, time, isInWantedFile, variables.length > 0);
    const call = this.calls.get(id);
    if (call?.fnId !== fnId) return;
    if (type === 'call') {
      call.hasUnrecordedChildren = unrecorded !== undefined;
      // Lines that libtrace itself wrote name no parent.
      if (call.runId === undefined)
        for (const child of asList(childInvocations).filter(isObject))
          if (callIdOf(child) > id) this.#listedBy.set(callIdOf(child), id);
      return;
    }
    const before = asObject(call.enter?.json.env) ?? {};
    call.changed = variables.flatMap(([name, text]) => (JSON.stringify(before[name]) === text ? [] : name));
    for (const name of call.changed) this.#changed.add(`${pathOf(fnId)}#${name}`);
    call.end = time;
    if (call.isWanted) call.exit = line;
  }

  #begin(line: Line, start: number | undefined, isInWantedFile: boolean, hasVariables: boolean): void {
    const { fnId, runId, parentId, root } = line.json;
    const count = entryOf(this.#wantedCounts, fnId, () => 0);
    const id = callIdOf(line.json);
    const isAskedFor = isInWantedFile && Number(this.#wanted.call ?? id) === id;
    const isWanted = isAskedFor && count < this.#wanted.limit;
    if (isWanted) this.#wantedCounts.set(fnId, count + 1);
    else if (isAskedFor) this.beyondLimit++;
    if (typeof root === 'string') this.roots.add(resolve(this.folder, root));
    this.calls.set(id, {
      id,
      fnId,
      runId: asString(runId),
      parentId: typeof parentId === 'string' ? Number(parentId) : undefined,
      start,
      enter: isWanted || hasVariables ? line : undefined,
      isWanted,
      changed: [],
    });
  }
}
