import { readFile } from 'node:fs/promises';
import { transform } from 'esbuild';
import type { Plugin, ResolveIdResult } from 'rollup';
import { BYTE_ORDER_MARK, TARGET } from './esbuild.ts';
import { LazyParts, type LazyOptions } from './lazy-parts.ts';

const LOADER = '__traceglassLoader';
/** In a lazy file, its own script element. */
export const SCRIPT = '__traceglassScript';
const EXPORTS = '__traceglassExports';
const IMPORT_OF_A_PART = /\bimport\((?="traceglass-[\w-]+\.js"\))/g;

/** The text of a lazy file: `body` runs with its script element at hand, and gives the exports. */
export function lazyScript(body: string): string {
  return `${BYTE_ORDER_MARK}(${SCRIPT}=>{${SCRIPT}.traceglassExports=(()=>{${body}})()})(document.currentScript);\n`;
}

/**
 * Pages opened from file:// cannot import modules. This turns each lazy part into a classic script,
 * traceglass-<name>.js, and its import into a call that loads it.
 */
export function lazyScripts(options: LazyOptions, { emit = true } = {}): Plugin {
  const parts = new LazyParts(options, (name) => `traceglass-${name}.js`);
  const files = new Set<string | null>();
  return {
    name: 'lazy-scripts',
    resolveDynamicImport(specifier, importer): ResolveIdResult {
      const id = parts.resolve(specifier, importer);
      if (id === undefined) return null;
      files.add(id);
      return { id, external: true };
    },
    async renderStart(): Promise<void> {
      if (!emit) return;
      for await (const { file, code } of parts.bundle({ format: 'iife', globalName: EXPORTS })) {
        const body = `${code.replace(IMPORT_OF_A_PART, `${SCRIPT}.traceglassLoad(`)}return ${EXPORTS}`;
        this.emitFile({ type: 'asset', fileName: file, source: lazyScript(body) });
      }
    },
    renderDynamicImport: ({ targetModuleId }) =>
      files.has(targetModuleId) ? { left: `${LOADER}(`, right: ')' } : null,
    async intro(): Promise<string> {
      if (files.size === 0) return '';
      const loader = await readFile(new URL('lazy-loader.ts', import.meta.url), 'utf8');
      const { code } = await transform(loader, { loader: 'ts', target: TARGET });
      return `const ${LOADER} = (() => {${code.replace(/^export /m, '')}return load})();`;
    },
  };
}
