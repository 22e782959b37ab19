import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { TraceError } from '../../model/error.ts';
import { RUNTIME } from './instrument-source.ts';
import { builtFile } from './own-files.ts';
import { foldersAbove } from './project.ts';

const BUNDLE = 'runtime.cjs';

/** Makes `traceglass/runtime` resolve from a folder. A project that has not installed the package gets a copy there. */
export async function provideRuntime(outDir: string): Promise<void> {
  const folder = join(outDir, 'node_modules', 'traceglass');
  if (existsSync(join(folder, BUNDLE))) rmSync(folder, { recursive: true });
  if (canImport(RUNTIME, outDir)) return;
  if (existsSync(folder)) throw new TraceError(`${folder} has no runtime. Update it, or choose another --outDir.`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ name: 'traceglass', exports: { './runtime': `./${BUNDLE}` } }),
  );
  await build({
    entryPoints: [builtFile('runtime/index')],
    outfile: join(folder, BUNDLE),
    bundle: true,
    platform: 'node',
    format: 'cjs',
    logLevel: 'silent',
  });
}

/** Whether a file in the folder finds this entry of the package. `import` does not look in `NODE_PATH`, as `require` does. */
export function canImport(entry: string, folder: string): boolean {
  const importer = join(folder, 'index.js');
  try {
    const found = createRequire(importer).resolve(entry);
    return [...foldersAbove(importer)].some(
      (above) => existsSync(join(above, 'node_modules', 'traceglass')) || found.startsWith(join(above, 'dist')),
    );
  } catch {
    return false;
  }
}
