// Each test file has a process or a page of its own, and loading the source a module at a time outlasts its tests.
import { rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { TARGET } from './build/esbuild.ts';

/** Inside the checkout, so that packages resolve, and apart from those of any other run. */
const FOLDER = `.cache/tests-${process.pid}`;
process.on('exit', () => rmSync(FOLDER, { recursive: true, force: true }));

/** Code finds fixtures and its neighbours from where its source is. */
const ownLocation: Plugin = {
  name: 'own-location',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      loader: 'ts',
      contents: (await readFile(path, 'utf8')).replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
    })),
};

export const FOR_NODE: BuildOptions = { platform: 'node', packages: 'external', plugins: [ownLocation] };

export const FOR_BROWSER: BuildOptions = {
  // What the elements fetch on first use still comes late.
  splitting: true,
  conditions: ['development'],
  external: ['/__web-dev-server__web-socket.js'],
  // The tests import modules for no other reason than to have them loaded.
  ignoreAnnotations: true,
};

/** Gives the files to run in place of these. */
export async function bundleTests(files: readonly string[], host: BuildOptions): Promise<string[]> {
  await build({
    entryPoints: [...files],
    outdir: FOLDER,
    outbase: '.',
    bundle: true,
    format: 'esm',
    target: TARGET,
    keepNames: true,
    sourcemap: true,
    sourcesContent: false,
    ...host,
  });
  return files.map((file) => join(FOLDER, file.replace(/\.ts$/, '.js')));
}
