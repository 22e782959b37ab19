import { spawn } from 'node:child_process';
import { closeSync, constants as fileConstants, openSync, readSync, writeSync } from 'node:fs';
import { constants, devNull } from 'node:os';
import type { Readable } from 'node:stream';
import { isatty } from 'node:tty';
import library, { type IPty } from '@lydell/node-pty';
import { isSystemError } from '../../cli/messages.ts';
import { attempt } from '../proc.ts';
import { drain, exitOf, type Command, type Exit, type Size } from './child.ts';

/** What the library has on Unix, and its typings leave out. */
interface UnixPty extends IPty {
  fd: number;
  ptsName: string;
  setEncoding(encoding: BufferEncoding): void;
}

interface OpenedPty extends UnixPty {
  master: Readable;
  slave: Readable;
}

export interface Pty {
  pid: number;
  /** The terminal's device, on Unix. */
  device?: string;
  exited: Promise<Exit>;
  type(bytes: Buffer): void;
  resize(size: Size): void;
}

type Take = (bytes: Buffer) => void;

const RETRY_DELAY = 5;
/** The most that one read of a terminal gives on Linux, and the most that is gathered from several. */
const FULL_READ = 4095;
const BURST = 1 << 16;
/** Opening a terminal makes it the controlling one of a session that has none. */
const TAKE_TERMINAL = ': <>"$0"; exec "$@"';

const openSlave = ({ ptsName }: UnixPty): number => openSync(ptsName, fileConstants.O_RDWR | fileConstants.O_NOCTTY);

function exitOfPty(pty: IPty): Promise<Exit> {
  return new Promise((resolve) => {
    pty.onExit(({ exitCode, signal }) => {
      const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
      if (name !== undefined) resolve({ exitCode: null, signal: name as NodeJS.Signals });
      else resolve({ exitCode: signal ? 128 + signal : exitCode, signal: null });
    });
  });
}

/** The library's own writes spin while the terminal is full, and a long paste into a busy program would never end. */
export function typist(fd: number, isOpen: () => boolean): Take {
  const waiting: Buffer[] = [];
  const send = (): void => {
    try {
      for (let bytes = waiting[0]; bytes !== undefined && isOpen(); bytes = waiting[0]) {
        const written = writeSync(fd, bytes);
        if (written < bytes.length) waiting[0] = bytes.subarray(written);
        else waiting.shift();
      }
    } catch (error) {
      if (isSystemError(error) && error.code === 'EAGAIN') setTimeout(send, RETRY_DELAY).unref();
      else waiting.length = 0;
    }
  };
  return (bytes) => {
    if (waiting.push(bytes) === 1) send();
  };
}

/** A chunk and, in a flood, those waiting behind it. Passing each through the streams alone costs more than masking it. */
function withFollowing(latin1: string, fd: number): Buffer {
  if (latin1.length < FULL_READ) return Buffer.from(latin1, 'latin1');
  const bytes = Buffer.allocUnsafe(latin1.length + BURST);
  let length = bytes.write(latin1, 'latin1');
  for (let read = FULL_READ; read >= FULL_READ && length < BURST; length += read)
    read = attempt(() => readSync(fd, bytes, length, bytes.length - length, null)) ?? 0;
  return bytes.subarray(0, length);
}

function controlsOf(pty: UnixPty, pid: number, exited: Promise<Exit>): Pty {
  let isOpen = true;
  return {
    pid,
    device: pty.ptsName,
    exited: exited.finally(() => (isOpen = false)),
    type: typist(pty.fd, () => isOpen),
    resize: ({ columns, rows }) => void attempt(() => pty.resize(columns, rows)),
  };
}

function startOnWindows(path: string, args: string[], { columns, rows }: Size, take: Take): Pty {
  const pty = library.spawn(path, args, { cols: columns, rows });
  pty.onData((text) => take(Buffer.from(text)));
  return {
    pid: pty.pid,
    exited: exitOfPty(pty),
    type: (bytes) => pty.write(bytes.toString()),
    resize: (size) => pty.resize(size.columns, size.rows),
  };
}

function startAttached([program, ...args]: Command, { columns, rows }: Size, take: Take): Pty {
  // Given `process.env` itself, the library would drop TMUX, COLUMNS and others.
  const pty = library.spawn(program, args, { cols: columns, rows, env: { ...process.env } }) as UnixPty;
  // Node 20 drops unread output when the last process closes the terminal, so it is held open until that is read.
  let slave = attempt(() => openSlave(pty));
  // Started as UTF-8, the terminal erases whole characters. Read as Latin-1, every byte comes through as it is.
  pty.setEncoding('latin1');
  pty.onData((text) => take(withFollowing(text, pty.fd)));
  const release = (): void => {
    if (slave !== undefined) closeSync(slave);
    slave = undefined;
    process.off('SIGCHLD', onChildChange);
  };
  // The library reports the exit only after it has closed the terminal, 200 ms later, with or without the output.
  const onChildChange = (): void => {
    drain(pty.fd, take);
    if (attempt(() => process.kill(pty.pid, 0)) === undefined) {
      drain(pty.fd, take);
      release();
    }
  };
  process.on('SIGCHLD', onChildChange);
  // A quick command may have ended already.
  onChildChange();
  return controlsOf(pty, pty.pid, exitOfPty(pty).finally(release));
}

/** The library ties all three streams to the terminal. Here a piped input, or redirected errors, stay as they are. */
function startRedirected(command: Command, { columns, rows }: Size, take: Take): Pty {
  const pty = (library as unknown as { open(options: object): OpenedPty }).open({
    cols: columns,
    rows,
    encoding: null,
  });
  const slave = openSlave(pty);
  pty.slave.destroy();
  pty.master.on('data', take);
  const nothing = openSync(devNull, 'r');
  // The command must not inherit the recorder's side, or it would never learn that the recorder had gone.
  const stdio = Array.from({ length: pty.fd + 1 }, (_, fd) => {
    if (fd <= 2) return isatty(fd) ? slave : fd;
    return fd === pty.fd ? nothing : 'ignore';
  });
  const child = spawn('/bin/sh', ['-c', TAKE_TERMINAL, pty.ptsName, ...command], { stdio, detached: true });
  closeSync(nothing);
  const exited = exitOf(child).finally(() => {
    drain(pty.fd, take);
    closeSync(slave);
    pty.master.destroy();
  });
  return controlsOf(pty, child.pid ?? 0, exited);
}

/** Starts a command in a terminal of its own. `take` gets every byte that it writes there. */
export function startPty(command: Command, path: string, size: Size, take: Take): Pty {
  if (process.platform === 'win32') return startOnWindows(path, command.slice(1), size, take);
  return (isatty(0) && isatty(2) ? startAttached : startRedirected)(command, size, take);
}
