import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { openSync } from 'node:fs';
import { isatty, ReadStream } from 'node:tty';
import { attempt, isInBackground } from '../proc.ts';

/** Waits for the recorder to die, then puts the terminal back, unless a shell has already set it to its own liking. */
const GUARD = 'read -r _; [ "$(stty -g <&3)" = "$0" ] && stty "$1" <&3';

function stty(setting: string): string | undefined {
  const { status, stdout } = spawnSync('stty', [setting], { stdio: [1, 'pipe', 'ignore'], encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** The user's terminal in raw mode, so that every key, Ctrl-C included, goes to the command's terminal. */
export class Keyboard {
  readonly keys: ReadStream;
  #guard: ChildProcess | undefined;

  /** With piped input the keys are still the command's: a pager or a password prompt reads them from the terminal. */
  static open(): Keyboard | undefined {
    // A job in the background would be stopped for touching the terminal.
    if (isInBackground()) return undefined;
    const keys = isatty(0) ? process.stdin : attempt(() => new ReadStream(openSync('/dev/tty', 'r')));
    return keys && new Keyboard(keys);
  }

  private constructor(keys: ReadStream) {
    this.keys = keys.on('error', () => undefined);
  }

  take(): void {
    const before = stty('-g');
    this.keys.setRawMode(true);
    if (before === undefined) return;
    // Node's raw mode still turns a line feed into a new line, and full-screen programs use it to move straight down.
    stty('-opost');
    this.#guard = spawn('/bin/sh', ['-c', GUARD, stty('-g') ?? '', before], {
      stdio: ['pipe', 'ignore', 'ignore', 1],
      detached: true,
    }).on('error', () => undefined);
  }

  release(): void {
    this.keys.setRawMode(false);
    this.#guard?.kill();
    this.#guard = undefined;
  }
}
