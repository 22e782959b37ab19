import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { invocationsOf } from '../../analysis/activity/shell/invocations.ts';
import type { Invocation } from '../../analysis/activity/types.ts';
import { commandLine } from '../../formats/blackbox/command-line.ts';
import { identityOf } from './files/versions.ts';
import { attempt } from './proc.ts';
import { isShell } from './programs.ts';

const MAX_SCRIPT_SIZE = 100_000;
/** The most scripts that are read for one command, and the most removals that are waited for. */
const MAX_SCRIPTS = 20;
const MAX_AWAITED = 100;
const SHEBANG = /^#!.*\b(?:ba|da|z|k)?sh\b/;

export interface Removal {
  words: string[];
  cwd: string;
  script: string;
}

const operandsOf = (args: readonly string[]): string[] => args.filter((arg) => !arg.startsWith('-'));

/** The shell script that a command runs, as `sh FILE` or by its path. */
function scriptRunBy({ program, args, text }: Invocation, cwd: string): { path: string; source: string } | undefined {
  const isByShell = isShell(program);
  const name = isByShell ? operandsOf(args)[0] : /^[^\s/]*\/\S+/.exec(text)?.[0];
  if (name === undefined) return undefined;
  const path = resolve(cwd, name);
  const info = attempt(() => statSync(path));
  const source = info?.isFile() && info.size <= MAX_SCRIPT_SIZE ? attempt(() => readFileSync(path, 'utf8')) : undefined;
  return source !== undefined && (isByShell || SHEBANG.test(source)) ? { path, source } : undefined;
}

/**
 * An `rm` is over too soon to be seen among the processes. One that a shell script spells out is known to have run by
 * its effect: what it names was there, and has gone. A branch that is not taken therefore counts for nothing.
 */
export class ScriptRemovals {
  readonly #awaited = new Map<string, Removal & { targets: [path: string, identity: string][] }>();

  /** Reads the scripts that a command runs, and those that they run. */
  expect(words: readonly string[], start: string): void {
    const scripts = new Map([['', { source: commandLine(words), folder: start }]]);
    for (const [script, { source, folder }] of scripts) {
      for (const invocation of invocationsOf(source)) {
        const cwd = resolve(folder, invocation.folder);
        if (invocation.program === 'rm' && script !== '') this.#add({ words: ['rm', ...invocation.args], cwd, script });
        const inner = scripts.size > MAX_SCRIPTS ? undefined : scriptRunBy(invocation, cwd);
        if (inner && !scripts.has(inner.path)) scripts.set(inner.path, { source: inner.source, folder: cwd });
      }
    }
  }

  /** The command has been seen to run after all. */
  forget(words: readonly string[], cwd: string): void {
    this.#awaited.delete(commandLine([cwd, ...words]));
  }

  /** Those that have happened since the last call. */
  takeDone(): Removal[] {
    const done = [...this.#awaited.values()].filter(({ targets }) =>
      targets.every(([path, identity]) => identityOf(path) !== identity),
    );
    for (const { words, cwd } of done) this.forget(words, cwd);
    return done;
  }

  #add(removal: Removal): void {
    const { words, cwd } = removal;
    const targets = operandsOf(words.slice(1)).flatMap((name): [string, string][] => {
      const identity = name === '' ? undefined : identityOf(resolve(cwd, name));
      return identity === undefined ? [] : [[resolve(cwd, name), identity]];
    });
    if (targets.length > 0 && this.#awaited.size < MAX_AWAITED)
      this.#awaited.set(commandLine([cwd, ...words]), { ...removal, targets });
  }
}
