import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Passes a `LoaderSettings` to the traced program, and on to every process that it starts. */
export const SETTINGS_VARIABLE = 'TRACEGLASS_TRACE';

/** A module under src/node as it is built, which is how another process or thread has to load it. */
export function builtFile(name: string): string {
  const manifest = createRequire(import.meta.url).resolve('traceglass/package.json');
  return join(dirname(manifest), 'dist/src/node', `${name}.js`);
}
