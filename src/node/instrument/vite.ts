// `traceglass/vite`: traces what vitest runs.
import { instrumentSource, RUNTIME } from './instrument-source.ts';
import { builtFile } from './own-files.ts';
import { selector, type Globs } from './selection.ts';
import { SourceFile } from './syntax.ts';

export type TraceglassOptions = Globs;

/** The part of Vite's `Plugin` that is used, so that the types need no Vite. */
export interface TraceglassPlugin {
  name: string;
  enforce: 'pre';
  apply: 'serve';
  configResolved(config: { root: string }): void;
  resolveId(id: string): string | undefined;
  transform(code: string, id: string, options?: { ssr?: boolean }): { code: string; map: string } | undefined;
}

export function traceglass(options: TraceglassOptions = {}): TraceglassPlugin {
  let root = process.cwd();
  let isSelected = selector(root, options);
  return {
    name: 'traceglass',
    enforce: 'pre',
    apply: 'serve',
    configResolved(config) {
      root = config.root;
      isSelected = selector(root, options);
    },
    resolveId: (id) => (id === RUNTIME ? builtFile('runtime/index') : undefined),
    transform(code, id, { ssr } = {}) {
      // The runtime writes files, so code for a browser is left alone. vitest runs jsdom's in Node.
      if (!(ssr || process.env.VITEST) || id.startsWith('\0') || !isSelected(id)) return undefined;
      const { output } = instrumentSource(new SourceFile(id, code), root, id, 'import');
      if (!output.hasChanged()) return undefined;
      return { code: output.toString(), map: output.generateMap({ source: id, hires: 'boundary' }).toString() };
    },
  };
}

export default traceglass;
