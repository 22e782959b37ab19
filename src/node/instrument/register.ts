// `node --import traceglass/register app.ts`, which is what `traceglass trace` runs.
import '../runtime/index.ts';
import { installHooks } from './install-hooks.ts';
import type { LoaderSettings } from './loader.ts';
import { SETTINGS_VARIABLE } from './own-files.ts';

const given = JSON.parse(process.env[SETTINGS_VARIABLE] ?? '{}') as Partial<LoaderSettings>;
installHooks({ root: process.cwd(), ...given, purpose: 'trace' });
