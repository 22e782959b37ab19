import type { Plugin, ResolveIdResult } from 'rollup';
import { LazyParts, type LazyOptions } from './lazy-parts.ts';

/** Makes each lazy part a module, lazy-<name>.js. The chunks that import them must be in the output's root. */
export function lazyModules(options: LazyOptions): Plugin {
  const parts = new LazyParts(options, (name) => `./lazy-${name}.js`);
  return {
    name: 'lazy-modules',
    resolveDynamicImport(specifier, importer): ResolveIdResult {
      const id = parts.resolve(specifier, importer);
      return id === undefined ? null : { id, external: true };
    },
    async renderStart(): Promise<void> {
      for await (const { file, code } of parts.bundle({ format: 'esm' }))
        this.emitFile({ type: 'asset', fileName: file.slice('./'.length), source: code });
    },
  };
}
