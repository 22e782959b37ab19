import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Loader, type LoaderSettings } from './loader.ts';
import { builtFile } from './own-files.ts';
import { hookRequire } from './require-hook.ts';

/** From now on this thread runs TypeScript, and edits the selected files as it loads them. */
export function installHooks(settings: LoaderSettings): void {
  process.setSourceMapsEnabled(true);
  register(pathToFileURL(builtFile('instrument/import-hooks')), { data: settings });
  hookRequire(new Loader(settings));
}
