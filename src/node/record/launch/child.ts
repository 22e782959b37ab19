import type { ChildProcess } from 'node:child_process';
import { readSync } from 'node:fs';
import { isSystemError } from '../../cli/messages.ts';

export type Command = readonly [program: string, ...args: string[]];
export type Stream = 'stdout' | 'stderr';

export interface Size {
  columns: number;
  rows: number;
}

/** One of the two is null. */
export interface Exit {
  exitCode: number | null;
  signal: NodeJS.Signals | null;
}

/** Is told what the user sees. */
export interface Listener {
  output(stream: Stream, bytes: Buffer): void;
  resized(size: Size): void;
}

export interface Child {
  pid: number;
  /** Settles once the last of the output has been passed on. */
  exited: Promise<Exit>;
  /** Passes on a signal that the recorder received. */
  forward(signal: NodeJS.Signals): void;
}

/** More than a terminal or a pipe holds. Past this, what is being read comes from a process that was left running. */
const MAX_LEFT_OVER = 4 << 20;

/** Reads what a non-blocking descriptor holds now. Returns whether it has ended. */
export function drain(fd: number, take: (bytes: Buffer) => void): boolean {
  for (let total = 0; total < MAX_LEFT_OVER;) {
    const buffer = Buffer.allocUnsafe(1 << 16);
    let length: number;
    try {
      length = readSync(fd, buffer);
    } catch (error) {
      return !isSystemError(error) || error.code !== 'EAGAIN';
    }
    if (length === 0) return true;
    take(buffer.subarray(0, length));
    total += length;
  }
  return false;
}

export function exitOf(child: ChildProcess): Promise<Exit> {
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', (exitCode, signal) => resolve({ exitCode, signal }));
  });
}

/** A process that has just ended is no error. */
export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has gone.
  }
}
