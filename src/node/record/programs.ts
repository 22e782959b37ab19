import { basename } from 'node:path';
import { isTestCommand } from '../../analysis/activity/test-runs.ts';
import { commandLine } from '../../formats/blackbox/command-line.ts';

const INTERPRETER = /^(?:node|bun|deno|npx|bunx|python[\d.]*|(?:ba|da|z)?sh|env)$/;
const SHELL = /^(?:ba|da|z|k|fi)?sh$/;

const nameOf = (word = ''): string => basename(word).replace(/\.(?:[cm]?js|exe|cmd)$/, '');

export const isShell = (program: string | undefined): boolean => SHELL.test(nameOf(program));

/** The script of `sh -c SCRIPT`. */
export function scriptOf([program, flag = '', script]: readonly string[]): string | undefined {
  return isShell(program) && /^-[a-z]*c$/.test(flag) ? script : undefined;
}

/** A command as one would type it: `npm test` for `node /usr/bin/npm test`, or for the title that npm gives itself. */
export function asTyped(words: readonly string[]): string[] {
  const all = words.length === 1 && !words[0]?.startsWith('/') ? (words[0]?.split(' ') ?? []) : words;
  const isRun = INTERPRETER.test(nameOf(all[0])) && scriptOf(all) === undefined && !all.includes('--test');
  const start = isRun
    ? Math.max(
        0,
        all.findIndex((word, index) => index > 0 && !word.startsWith('-')),
      )
    : 0;
  return [nameOf(all[start]), ...all.slice(start + 1)];
}

/** An installed script's words without the interpreter that its first line added. */
export function withoutInterpreter(words: readonly string[]): readonly string[] {
  const at = words.findIndex((word) => !INTERPRETER.test(nameOf(word)));
  const name = /^\/(?:.*\/)?\.?bin\/([\w-]+)$/.exec(words[at] ?? '')?.[1];
  return at > 0 && name !== undefined ? [name, ...words.slice(at + 1)] : words;
}

/** Whether the process is a test run as a whole, which a script that runs tests among other things is not. */
export function runsTests(words: readonly string[]): boolean {
  return scriptOf(words) === undefined && isTestCommand(commandLine(asTyped(words)));
}
