// What package.json and tsconfig.json say about a source file.
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createPathsMatcher, getTsconfig, type TsConfigResult } from 'get-tsconfig';
import { entryOf } from '../../model/maps.ts';
import { isInPackage } from './selection.ts';
import type { SourceFile } from './syntax.ts';

export type ModuleFormat = 'module' | 'commonjs';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.json'];

export const isTypeScript = (file: string): boolean => /\.(?:[cm]?ts|tsx)$/.test(file);
export const needsCompiling = (file: string): boolean => isTypeScript(file) || file.endsWith('.jsx');

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function* foldersAbove(file: string): Generator<string> {
  for (let folder = dirname(file), last = file; folder !== last; last = folder, folder = dirname(folder)) yield folder;
}

const packageTypes = new Map<string, unknown>();

export function packageTypeOf(file: string): unknown {
  return entryOf(packageTypes, dirname(file), () => {
    for (const folder of foldersAbove(file)) {
      const manifest = join(folder, 'package.json');
      if (isFile(manifest)) return (JSON.parse(readFileSync(manifest, 'utf8').trimStart()) as { type?: unknown }).type;
    }
    return undefined;
  });
}

export class Project {
  readonly #given: TsConfigResult | undefined;
  readonly #nearest = new Map<string, TsConfigResult | null>();
  readonly #aliases = new Map<string, ReturnType<typeof createPathsMatcher>>();

  /** Without a tsconfig, each file has the nearest. */
  constructor(tsconfig?: TsConfigResult) {
    this.#given = tsconfig;
  }

  tsconfigOf(file: string): TsConfigResult | null {
    // A package's own file tends to extend one that it does not ship.
    return (
      this.#given ??
      entryOf(this.#nearest, dirname(file), () => (isInPackage(file) ? null : getTsconfig(dirname(file))))
    );
  }

  /** As Node decides, except that TypeScript which `tsc` would turn into CommonJS is CommonJS. */
  formatOf(file: string, source: () => SourceFile): ModuleFormat {
    if (/\.[cm][jt]s$/.test(file)) return file.at(-3) === 'm' ? 'module' : 'commonjs';
    const type = packageTypeOf(file);
    if (type === 'module') return 'module';
    const { module, program } = source().parsed;
    if (!module.hasModuleSyntax) return 'commonjs';
    const emitted = this.tsconfigOf(file)?.config.compilerOptions?.module ?? '';
    const prefersCommonJs = needsCompiling(file) && (type === 'commonjs' || /^(?:commonjs|node)/i.test(emitted));
    if (program.body.some((node) => node.type === 'TSExportAssignment')) return 'commonjs';
    return prefersCommonJs && module.importMetas.length === 0 && !source().hasTopLevelAwait ? 'commonjs' : 'module';
  }

  /** The file that a relative import or an alias means to TypeScript: `./a.js` and `./a` may be `a.ts`. */
  resolve(specifier: string, importer: string): string | undefined {
    const tsconfig = this.tsconfigOf(importer);
    const aliases = tsconfig && entryOf(this.#aliases, tsconfig.path, () => createPathsMatcher(tsconfig));
    const targets = /^\.\.?(?:\/|$)/.test(specifier)
      ? [resolve(dirname(importer), specifier)]
      : (aliases?.(specifier) ?? []);
    return targets
      .flatMap((target) => [
        target.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'),
        target.replace(/\.js$/, '.tsx'),
        target,
        ...EXTENSIONS.map((extension) => target + extension),
        ...EXTENSIONS.map((extension) => join(target, `index${extension}`)),
      ])
      .find(isFile);
  }
}
