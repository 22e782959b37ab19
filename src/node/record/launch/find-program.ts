import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';

const IS_WINDOWS = process.platform === 'win32';

function stateOf(path: string): 'runnable' | 'refused' | 'absent' {
  try {
    if (statSync(path).isDirectory()) return 'refused';
  } catch {
    return 'absent';
  }
  try {
    accessSync(path, constants.X_OK);
    return 'runnable';
  } catch {
    return 'refused';
  }
}

/** Where a program is or, as a shell would say it, why it cannot be run. */
export function findProgram(name: string): { path: string } | { problem: string; status: number } {
  const hasFolder = (IS_WINDOWS ? /[\\/]/ : /\//).test(name);
  const folders = hasFolder ? ['.'] : (process.env.PATH ?? '/usr/bin:/bin').split(delimiter);
  const endings = IS_WINDOWS && !/\.\w+$/.test(name) ? (process.env.PATHEXT ?? '.EXE;.CMD').split(';') : [''];
  const paths = name === '' ? [] : folders.flatMap((folder) => endings.map((end) => resolve(folder, name + end)));
  const path = paths.find((each) => stateOf(each) === 'runnable');
  if (path !== undefined) return { path };
  return paths.some((each) => stateOf(each) === 'refused')
    ? { problem: 'it is not an executable file', status: 126 }
    : { problem: 'command not found', status: 127 };
}
