// Loads the program's modules and puts them into the state that a recorded call found.
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isList, isObject } from '../../json/values.ts';
import { installHooks } from '../instrument/install-hooks.ts';
import { classes, host, HOST, modules, type Binding, type Constructor, type ExposedModule } from './exposed.ts';
import type { RecordedCall, Variables } from './recorded-call.ts';
import { Reviver, type Program } from './reviver.ts';
import { isTagged, type Stored, type Tagged } from './stored.ts';

const stopped = new Map<string, unknown>();

export function prepareLoading(root: string): void {
  if (HOST in globalThis) return;
  Object.defineProperty(globalThis, HOST, { value: host });
  installHooks({ purpose: 'replay', root });
}

function classFilesIn(values: Stored[]): string[] {
  const files: string[] = [];
  for (const value of values) {
    if (isTagged(value) && value.file !== undefined) files.push(value.file);
    const content = isTagged(value) ? value.value : value;
    if (isList(content) || isObject(content)) for (const member of Object.values(content)) values.push(member);
  }
  return files;
}

function valueOf(binding: Binding | undefined): unknown {
  try {
    return binding?.get();
  } catch {
    return undefined;
  }
}

export class Stage implements Program {
  readonly reviver = new Reviver(this);
  readonly loadErrors: unknown[] = [];
  readonly #root: string;
  readonly #call: RecordedCall;

  private constructor(root: string, call: RecordedCall) {
    this.#root = root;
    this.#call = call;
  }

  static async set(root: string, call: RecordedCall): Promise<Stage> {
    prepareLoading(root);
    const stage = new Stage(root, call);
    const variables = [call.closure, ...Object.values(call.modules)].flatMap((scope) => Object.values(scope));
    const files = [
      call.file,
      call.subclass?.file ?? call.file,
      ...Object.keys(call.modules),
      ...classFilesIn([call.this, ...call.args, ...variables]),
    ];
    for (const file of new Set(files)) await stage.#load(stage.#pathOf(file));
    for (const [file, scope] of Object.entries(call.modules)) stage.#restore(stage.moduleAt(file), scope);
    return stage;
  }

  /** A script runs as it loads. One that then crashes or exits still has its functions. */
  async #load(path: string): Promise<void> {
    // eslint-disable-next-line @typescript-eslint/unbound-method
    const { exit, exitCode } = process;
    process.exit = (): never => {
      throw new Error('It called process.exit().');
    };
    try {
      if (!stopped.has(path)) await import(pathToFileURL(path).href);
    } catch (error) {
      if (!modules.has(path)) throw error;
      stopped.set(path, error);
    } finally {
      process.exit = exit;
      process.exitCode = exitCode;
    }
    if (stopped.has(path)) this.loadErrors.push(stopped.get(path));
  }

  #pathOf(file: string): string {
    return realpathSync(resolve(this.#root, file));
  }

  moduleAt(file: string): ExposedModule {
    const module = modules.get(this.#pathOf(file));
    if (module === undefined)
      throw new Error(`${file} was loaded before the first replay, so its insides cannot be reached.`);
    return module;
  }

  classNamed(name: string, file = this.#call.file): Constructor {
    const found = classes.get(this.#pathOf(file))?.get(name);
    if (found === undefined) throw new Error(`${file} no longer has the class ${name}.`);
    return found;
  }

  fieldOf(instance: object, { class: name, file }: Tagged, key: string): unknown {
    const route = file === undefined ? undefined : this.moduleAt(file).functions[`${name}.${key}`];
    return route !== undefined && 'make' in route ? route.make.call(instance)[0] : undefined;
  }

  #restore({ variables }: ExposedModule, recorded: Variables): void {
    for (const [name, stored] of Object.entries(recorded)) {
      const binding = variables[name];
      // The code has changed, and no longer uses it.
      if (binding === undefined) continue;
      const live = valueOf(binding);
      const value = this.reviver.revive(stored, live);
      if (Object.is(value, live)) continue;
      // An import is assigned to in the module that it comes from.
      const candidates = [binding, ...[...modules.values()].map((module) => module.variables[name])];
      candidates.find((other) => other?.set && Object.is(valueOf(other), live))?.set?.(value);
    }
  }
}
