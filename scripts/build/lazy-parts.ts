import { basename, dirname, resolve } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { TARGET } from './esbuild.ts';

/** Which dynamic imports lead to a file of their own. */
export interface LazyOptions {
  /** Each module of this folder is a part, under its own name. */
  folder: string;
  /** Further parts, or larger ones, each with the exports of several modules. */
  groups?: Record<string, readonly string[]>;
  /** Parts that something else writes. */
  foreign?: readonly string[];
  /** Is told what went into each part. */
  onBundled?: (inputs: string[]) => void;
}

/** The parts that one build has met, by name. Esbuild bundles them, being many times faster on whole libraries. */
export class LazyParts {
  readonly #options: LazyOptions;
  readonly #fileOf: (name: string) => string;
  readonly #modules = new Map<string, readonly string[]>();

  constructor(options: LazyOptions, fileOf: (name: string) => string) {
    this.#options = options;
    this.#fileOf = fileOf;
  }

  /** The file of the part that a dynamic import leads to, if it leads to one. */
  resolve(specifier: unknown, importer: string): string | undefined {
    if (typeof specifier !== 'string' || !specifier.startsWith('.')) return undefined;
    const { folder, groups = {} } = this.#options;
    const path = resolve(dirname(importer), specifier);
    const part: [string, readonly string[]] | undefined =
      Object.entries(groups).find(([, members]) => members.some((member) => resolve(member) === path)) ??
      (dirname(path) === resolve(folder) ? [basename(path, '.ts'), [path]] : undefined);
    if (part === undefined) return undefined;
    this.#modules.set(...part);
    return this.#fileOf(part[0]);
  }

  /** Bundles each part, those that only other parts import included. */
  async *bundle(options: BuildOptions): AsyncGenerator<{ file: string; code: string }> {
    const { foreign = [], onBundled } = this.#options;
    const others: Plugin = {
      name: 'other-parts',
      setup: (bundler) =>
        bundler.onResolve({ filter: /^\./ }, ({ kind, path, importer }) => {
          const file = kind === 'dynamic-import' ? this.resolve(path, importer) : undefined;
          return file === undefined ? undefined : { path: file, external: true };
        }),
    };
    for (const [name, modules] of this.#modules) {
      if (foreign.includes(name)) continue;
      const contents = modules.map((path) => `export * from ${JSON.stringify(resolve(path))};`).join('');
      const { outputFiles, metafile } = await build({
        stdin: { contents, resolveDir: '.' },
        bundle: true,
        minify: true,
        target: TARGET,
        legalComments: 'none',
        metafile: true,
        write: false,
        plugins: [others],
        ...options,
      });
      onBundled?.(Object.values(metafile?.outputs ?? {}).flatMap(({ inputs }) => Object.keys(inputs)));
      yield { file: this.#fileOf(name), code: (outputFiles ?? []).map(({ text }) => text).join('') };
    }
  }
}
