import { basename, extname } from 'node:path';
import { transformSync, type Loader, type TransformOptions } from 'esbuild';
import type MagicString from 'magic-string';
import type { ModuleFormat, Project } from './project.ts';

/** esbuild's helper for `keepNames`. As a variable it is not there yet when an import cycle calls a function early. */
const NAME_HELPER = /^var (__name\d*) = \(target, value\) => __defProp\d*(\(.*\));$/m;

/** The edited text, with a map back to the file in a comment. Both esbuild and Node read that. */
export function withSourceMap(output: MagicString, file: string): string {
  if (!output.hasChanged()) return output.original;
  const map = output.generateMap({ source: basename(file), includeContent: true, hires: 'boundary' });
  return `${output.toString()}\n//# sourceMappingURL=${map.toUrl()}\n`;
}

function compileOptions(project: Project, file: string, format: ModuleFormat): TransformOptions {
  const extension = extname(file).replace(/^\.[cm]?/, '');
  const { compilerOptions } = project.tsconfigOf(file)?.config ?? {};
  const isPreserved = compilerOptions?.jsx === 'preserve' || compilerOptions?.jsx === 'react-native';
  return {
    loader: (extension === 'js' ? 'jsx' : extension) as Loader,
    format: format === 'module' ? 'esm' : 'cjs',
    platform: 'node',
    target: `node${process.versions.node}`,
    // esbuild renames what shadows another name, which would show in `name`.
    keepNames: true,
    // As the last step before Node, it cannot leave JSX for a bundler.
    tsconfigRaw: JSON.stringify({ compilerOptions: { ...compilerOptions, ...(isPreserved && { jsx: 'react-jsx' }) } }),
    sourcefile: basename(file),
    logLevel: 'silent',
  };
}

/** Turns a file's text into JavaScript for this Node. */
export function compile(
  project: Project,
  file: string,
  text: string,
  format: ModuleFormat,
  sourcemap: 'inline' | 'external',
): { code: string; map: string } {
  const { code, map } = transformSync(text, { ...compileOptions(project, file, format), sourcemap });
  return { code: code.replace(NAME_HELPER, 'function $1(target, value) { return Object.defineProperty$2; }'), map };
}
