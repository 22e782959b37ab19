import { baseName } from '../activity/paths.ts';
import { setOf } from '../activity/shell/words.ts';

const LOCKFILES = setOf(
  'package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb deno.lock Cargo.lock go.sum poetry.lock uv.lock pdm.lock Pipfile.lock Gemfile.lock composer.lock mix.lock',
);

export const isLockfile = (path: string): boolean => LOCKFILES.has(baseName(path));
