// V8 ends a process whose heap is full, and nothing inside it can catch that. So a large input is read in a child.
import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { totalmem } from 'node:os';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { getHeapStatistics } from 'node:v8';
import { TraceError } from '../../model/error.ts';
import { formatBytes } from '../../view/quantities.ts';
import type { LargeInput } from './large-input.ts';
import { draftOf, STOP_SIGNALS } from './output-file.ts';
import { ERASE_LINE, progress, showsProgress } from './progress.ts';
import { MESSAGES_VARIABLE, STDERR, STDIN, STDOUT, writeMessage } from './standard-streams.ts';

const MEBIBYTE = 1 << 20;
/** Nearly all that is parsed is kept, and a larger nursery copies it less often. */
const SEMI_SPACE_MEBIBYTES = 64;
const OWN_HEAP_SIZE = /--max[-_](?:old[-_]space|heap)[-_]size/;
const OUT_OF_MEMORY = /out of memory|\bOOM\b|bad_alloc|Fatal JavaScript invalid (?:size|array length)/i;
/** As a shell names the pipe of `<(command)`. */
const DESCRIPTOR_PATH = /\/(?:dev|proc\/self)\/fd\/(\d+)$/;

/** Node takes a quarter of the machine's memory, and at most 4 GB. Unless the user has chosen, the child may take half. */
function heapOfChild(): { bytes: number; flags: string[] } {
  const limit = getHeapStatistics().heap_size_limit;
  if (OWN_HEAP_SIZE.test([process.env.NODE_OPTIONS, ...process.execArgv].join(' '))) return { bytes: limit, flags: [] };
  const bytes = Math.max(limit, Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2);
  return { bytes, flags: [`--max-old-space-size=${Math.floor(bytes / MEBIBYTE)}`] };
}

function startChild(args: readonly string[], flags: readonly string[], pipesInput: boolean): ChildProcess {
  const named = args.map((arg) => Number(DESCRIPTOR_PATH.exec(arg)?.[1] ?? STDIN));
  const messages = Math.max(STDERR, ...named) + 1;
  const stdio: StdioOptions = [pipesInput ? 'pipe' : STDIN, STDOUT, 'pipe'];
  while (stdio.length < messages) stdio.push(named.includes(stdio.length) ? stdio.length : 'ignore');
  const nodeArgs = [`--max-semi-space-size=${SEMI_SPACE_MEBIBYTES}`, ...flags, ...process.execArgv];
  return spawn(process.execPath, [...nodeArgs, ...process.argv.slice(1, 2), ...args], {
    stdio: [...stdio, STDERR],
    env: { ...process.env, [MESSAGES_VARIABLE]: String(messages) },
  });
}

function lackOfMemory(heap: number): TraceError {
  const larger = 1024 * Math.ceil((2 * heap) / MEBIBYTE / 1024);
  return new TraceError(
    `The input needs more than the ${formatBytes(heap)} of memory that Node may use. Split it into smaller files, or allow more with NODE_OPTIONS=--max-old-space-size=${larger}.`,
  );
}

/** Runs the same command line in a child, and returns its status. `output` is the file that it is to write. */
export async function supervise(args: readonly string[], { held }: LargeInput, output?: string): Promise<number> {
  progress.clear();
  const heap = heapOfChild();
  const child = startChild(args, heap.flags, held !== undefined);
  // A child that stops reading says why itself.
  if (held && child.stdin) pipeline(held.chunks(true), child.stdin).catch(() => undefined);
  const passOn = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, passOn);
  const [report, ending] = await Promise.all([child.stderr ? text(child.stderr) : '', once(child, 'close')]);
  for (const signal of STOP_SIGNALS) process.off(signal, passOn);
  const [status, signal] = ending as [number | null, NodeJS.Signals | null];
  if (status !== null && status <= 2) {
    if (report !== '') writeMessage(report);
    return status;
  }

  if (showsProgress()) writeMessage(ERASE_LINE);
  if (output !== undefined && child.pid !== undefined) rmSync(draftOf(output, child.pid), { force: true });
  if (OUT_OF_MEMORY.test(report)) throw lackOfMemory(heap.bytes);
  if (signal === 'SIGKILL')
    throw new TraceError(
      'The system stopped the work, most likely for lack of memory. Split the input into smaller files.',
    );
  writeMessage(report);
  if (signal !== null) process.kill(process.pid, signal);
  return status ?? 2;
}
