import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CodeCache } from './code-cache.ts';

/** The build names each of its files after its content. */
const BUILT_FILE = /^\.\/([^/]+)\.js$/;
/** Arguments that decide which code runs. */
const MODE =
  /^(?:stats|check|diff|view|serve|run|instrument|trace|replay|markdown|text|json|svg|html|pr|-v|-h|--version|--help)$/;
const BAD_INPUT_OR_USAGE = 2;

type Require = (id: string) => unknown;
type Importer = (id: string) => Promise<unknown>;
type ModuleBody = (exports: object, require: Require, folder: string, importModule: Importer) => void;

/** Runs the built program, whose CommonJS files are in `folder`, from the code that an earlier run compiled. */
export function launch(folder: string, entry: string, requireOther: Require): void {
  const cache = new CodeCache(process.argv.find((arg) => MODE.test(arg)) ?? 'mermaid');
  const loaded = new Map<string, object>();
  function load(id: string): unknown {
    const name = BUILT_FILE.exec(id)?.[1];
    if (name === undefined) return requireOther(id);
    if (loaded.has(id)) return loaded.get(id);
    const exports = {};
    loaded.set(id, exports);
    const path = join(folder, id);
    const source = `(function(exports,require,__dirname,importModule){${readFileSync(path, 'utf8')}\n})`;
    // Cached code cannot use import() itself.
    (cache.compile(source, path, name).runInThisContext() as ModuleBody)(exports, load, folder, (url) => import(url));
    return exports;
  }
  // A command that was refused has compiled little of what the next will need.
  process.once('exit', (status) => status === BAD_INPUT_OR_USAGE || cache.save());
  load(`./${entry}`);
}
