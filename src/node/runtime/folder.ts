import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';

// Taken now, before a test can mock them.
const { chmodSync, closeSync, mkdirSync, openSync, readdirSync, writeFileSync, writeSync } = fs;

const MAX_NAME_LENGTH = 200;
const OWNER_ONLY = { folder: 0o700, file: 0o600 };

/** libtrace's name for the files of a function, shortened where a file system would refuse it. */
export function safeName(fnId: string): string {
  const name = fnId.replace(/[^\w.-]/g, '_');
  if (name.length <= MAX_NAME_LENGTH) return name;
  return `${createHash('sha256').update(fnId).digest('hex').slice(0, 12)}_${name.slice(-MAX_NAME_LENGTH)}`;
}

/** Traces hold exact values. A folder that holds other things too is not ours to lock or to hide from git. */
function prepare(folder: string): void {
  mkdirSync(folder, { recursive: true });
  if (!readdirSync(folder).every((name) => name.endsWith('.jsonl'))) return;
  chmodSync(folder, OWNER_ONLY.folder);
  writeFileSync(join(folder, '.gitignore'), '*\n');
}

let prepared: string | undefined;

function open(folder: string, name: string): number {
  if (prepared === folder) {
    try {
      return openSync(join(folder, name), 'a', OWNER_ONLY.file);
    } catch {
      // The folder may have been removed since.
    }
  }
  prepare(folder);
  prepared = folder;
  return openSync(join(folder, name), 'a', OWNER_ONLY.file);
}

/** One write of whole lines, so that processes which share a file do not cut into each other's. */
export function appendTo(folder: string, name: string, bytes: Uint8Array): void {
  const file = open(folder, name);
  try {
    for (let done = 0; done < bytes.length;) done += writeSync(file, bytes, done);
  } finally {
    closeSync(file);
  }
}

export function warn(message: string): void {
  try {
    writeSync(2, `traceglass: ${message}\n`);
  } catch {
    // Nobody is listening.
  }
}
