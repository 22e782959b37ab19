// Loading the source through tsx takes longer than most files' tests do, and each file has a process of its own.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { TARGET } from './build/esbuild.ts';

/** Inside the checkout, so that packages resolve. */
const FOLDER = '.cache/tests';

/** Code finds fixtures and its neighbours from where its source is. */
const ownLocation: Plugin = {
  name: 'own-location',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      loader: 'ts',
      contents: (await readFile(path, 'utf8')).replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
    })),
};

/** Gives the files that Node runs in place of these. */
export async function bundleTests(files: readonly string[]): Promise<string[]> {
  await build({
    entryPoints: [...files],
    outdir: FOLDER,
    outbase: '.',
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: TARGET,
    keepNames: true,
    sourcemap: true,
    sourcesContent: false,
    plugins: [ownLocation],
  });
  return files.map((file) => join(FOLDER, file.replace(/\.ts$/, '.js')));
}
