// `traceglass/replay`: what the generated files import.
import { AssertionError } from 'node:assert';
import { readdirSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type * as Checker from './check.ts';
import type { RecordedCall } from './recorded-call.ts';

export type { RecordedCall };

const REPLAY_FILE = /^replay_.*\.generated\.ts$/;

// Imported late: a loader that turns this module into CommonJS, as tsx may, cannot do that to the parser.
const checker = (): Promise<typeof Checker> => import('./check.ts');

let latest: Promise<unknown> = Promise.resolve();

/** Makes the call and rejects if it ends otherwise than it did. Replays share modules, so they take turns. */
export function replay(url: string, call: RecordedCall): Promise<void> {
  const done = latest.then(checker).then(({ check }) => check(resolve(dirname(fileURLToPath(url)), call.root), call));
  latest = done.catch(() => undefined);
  return done;
}

function isMain(url: string): boolean {
  try {
    return realpathSync(process.argv[1] ?? '') === fileURLToPath(url);
  } catch {
    return false;
  }
}

/** Runs the replay if its file is the program. */
export function runIfMain(url: string, wrapper: () => Promise<void>): void {
  if (!isMain(url)) return;
  wrapper().catch((error: unknown) => {
    console.error(error instanceof AssertionError ? error.message : error);
    process.exitCode = 1;
  });
}

/** Makes a `node:test` test of each generated file beside the calling one. It needs no TypeScript loader. */
export async function testReplays(url: string, root: string): Promise<void> {
  const { test } = await import('node:test');
  const folder = dirname(fileURLToPath(url));
  (await checker()).prepareLoading(resolve(folder, root));
  for (const name of readdirSync(folder)
    .filter((file) => REPLAY_FILE.test(file))
    .sort()) {
    void test(name, async () => {
      const generated = (await import(pathToFileURL(join(folder, name)).href)) as {
        replay_wrapper: () => Promise<void>;
      };
      await generated.replay_wrapper();
    });
  }
}
