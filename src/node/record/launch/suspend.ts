import { spawnSync } from 'node:child_process';
import { attempt, isInBackground, leavesToSystem } from '../proc.ts';
import { sendSignal } from './child.ts';
import type { Pty } from './pty.ts';

const CTRL_Z = 0x1a;
/** Milliseconds for a program that reads the key itself to leave raw mode, as it does before it suspends. */
const DELAY = 150;

function suspendsOnCtrlZ(device: string): boolean {
  const settings = attempt(() => spawnSync('stty', ['-a', '-F', device], { encoding: 'utf8' }).stdout) ?? '';
  return /(?<!-)\bisig\b/.test(settings) && /\bsusp = \^Z/.test(settings);
}

/** The command leads a session, where the system discards SIGTSTP. It is stopped if that signal would have stopped it. */
export function suspendOnKey(keys: Buffer, { pid, device }: Pty): void {
  if (device === undefined || !keys.includes(CTRL_Z)) return;
  setTimeout(() => {
    if (leavesToSystem(pid, 'SIGTSTP') && !isInBackground(pid) && suspendsOnCtrlZ(device)) sendSignal(-pid, 'SIGSTOP');
  }, DELAY).unref();
}
