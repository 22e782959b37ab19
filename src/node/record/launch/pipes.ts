import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, fstatSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { attempt, isInBackground } from '../proc.ts';
import { drain, exitOf, type Child, type Command, type Listener, type Stream } from './child.ts';

/** Milliseconds that the command's own children, such as a `tee`, get to finish their output. */
const GRACE = 200;

interface Pipe {
  reading: number;
  writing: number;
}

/** Node's own pipes are sockets, on which `echo > /dev/stderr` fails. Named pipes hold nothing on disk. */
function makePipes(names: readonly Stream[]): Pipe[] {
  const folder = mkdtempSync(join(tmpdir(), 'traceglass-'));
  try {
    const paths = names.map((name) => join(folder, name));
    execFileSync('mkfifo', paths, { stdio: 'ignore' });
    return paths.map((path) => ({
      reading: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
      writing: openSync(path, constants.O_WRONLY),
    }));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** After `2>&1` the two streams share one pipe, which keeps their order. */
function streamsApart(): Stream[] {
  const [out, error] = [fstatSync(1), fstatSync(2)];
  return out.ino !== 0 && out.dev === error.dev && out.ino === error.ino ? ['stdout'] : ['stdout', 'stderr'];
}

/** Copies a stream to the recorder's own. Returns what finishes the copy once the command has ended. */
function relay(source: Readable, stream: Stream, fd: number | undefined, listener: Listener): () => Promise<void> {
  const target = process[stream];
  const closed = new Promise((resolve) => source.on('close', resolve));
  let hasEnded = false;
  const take = (bytes: Buffer): void => {
    listener.output(stream, bytes);
    if (!target.write(bytes) && !hasEnded) source.pause();
  };
  source.on('data', take).on('error', () => undefined);
  // When the reader goes away, the command finds its own pipe closed.
  target.on('drain', () => source.resume()).on('error', () => source.destroy());
  return async () => {
    hasEnded = true;
    source.resume();
    await Promise.race([closed, sleep(GRACE, undefined, { ref: false })]);
    // A process that was left running would be killed by its next write, were nobody reading.
    if (fd !== undefined && !source.destroyed && !drain(fd, take))
      spawn('cat', { stdio: [fd, target, 'ignore'] })
        .on('error', () => undefined)
        .unref();
    source.destroy();
  };
}

/** Runs a command whose output goes to no terminal. It gets none either, so every byte is as it would have been. */
export async function launchOnPipes([program, ...args]: Command, path: string, listener: Listener): Promise<Child> {
  const streams = streamsApart();
  const pipes = process.platform === 'win32' ? undefined : attempt(() => makePipes(streams));
  const outputs = [pipes?.[0], pipes?.at(-1)].map((pipe) => pipe?.writing ?? 'pipe');
  const child = spawn(path, args, { argv0: program, stdio: ['inherit', ...outputs] });
  for (const { writing } of pipes ?? []) closeSync(writing);
  await once(child, 'spawn');
  const finishers = (['stdout', 'stderr'] as const).flatMap((stream, index) => {
    const fd = pipes?.[index]?.reading;
    const source = fd === undefined ? child[stream] : new Socket({ fd, readable: true, writable: false });
    return source === null ? [] : relay(source, stream, fd, listener);
  });
  return {
    pid: child.pid ?? 0,
    exited: exitOf(child).finally(() => Promise.all(finishers.map((finish) => finish()))),
    forward(signal): void {
      // The terminal has sent Ctrl-C to the command too, and many programs take a second one as an order to quit.
      const isFromKeys = (signal === 'SIGINT' || signal === 'SIGQUIT') && (isatty(0) || isatty(2)) && !isInBackground();
      if (!isFromKeys) child.kill(signal);
    },
  };
}
