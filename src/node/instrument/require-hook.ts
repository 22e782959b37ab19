// `module.register` does not reach `require`, and Node 20 has no other public way in.
import { readFileSync } from 'node:fs';
import Module from 'node:module';
import type { Loader } from './loader.ts';
import { needsCompiling } from './project.ts';

interface Compilable {
  filename?: string | null;
  _compile: (this: Compilable, code: string, file: string, format?: string) => unknown;
}

interface Internals {
  prototype: Compilable;
  _extensions: Record<string, (module: Compilable, file: string) => unknown>;
  _resolveFilename: (
    this: unknown,
    request: string,
    parent: Compilable | null | undefined,
    ...rest: unknown[]
  ) => string;
}

let loader: Loader;
let isHooked = false;

/** The latest loader takes over, as the latest hook for `import` does. */
export function hookRequire(latest: Loader): void {
  loader = latest;
  if (isHooked) return;
  isHooked = true;
  const internals = Module as unknown as Internals;
  const { _resolveFilename: resolveFilename, _extensions: extensions, prototype } = internals;
  const { _compile: compile } = prototype;

  internals._resolveFilename = function (request, parent, ...rest) {
    const importer = parent?.filename;
    const meant = importer && needsCompiling(importer) ? loader.project.resolve(request, importer) : undefined;
    return resolveFilename.call(this, meant ?? request, parent, ...rest);
  };

  prototype._compile = function (code, file, format) {
    if (!loader.takes(file)) return compile.call(this, code, file, format);
    return compile.call(this, loader.load(file, 'commonjs'), file, needsCompiling(file) ? 'commonjs' : format);
  };

  // Not enumerable, so that JavaScript's `require('./a')` finds what it found before.
  for (const extension of ['.ts', '.cts', '.mts', '.tsx', '.jsx']) {
    if (extension in extensions) continue;
    const value = (module: Compilable, file: string): unknown => module._compile(readFileSync(file, 'utf8'), file);
    Object.defineProperty(extensions, extension, { value, writable: true, configurable: true });
  }
}
