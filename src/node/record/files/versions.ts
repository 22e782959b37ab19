import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { attempt } from '../proc.ts';

/** Bytes in the largest file whose contents are recorded, and in the largest that is hashed. */
export const MAX_FILE_SIZE = 1_000_000;
const MAX_HASHED_SIZE = 200_000_000;

/** What a file held at one time. With neither `hash` nor `bytes`, all that is known is that it was there. */
export interface Version {
  size: number;
  hash?: string;
  bytes?: Buffer;
}

export const hashOf = (content: Buffer | string): string =>
  `sha256:${createHash('sha256').update(content).digest('hex')}`;

const versionOf = (bytes: Buffer): Version => ({ size: bytes.length, hash: hashOf(bytes), bytes });

export const isText = (bytes: Buffer): boolean => !bytes.includes(0) && isUtf8(bytes);

export const statOf = (path: string): Stats | undefined => attempt(() => lstatSync(path, { throwIfNoEntry: false }));

/** Changes when a file or folder is replaced by another of its name. */
export function identityOf(path: string): string | undefined {
  const info = statOf(path);
  return info && `${info.ino} ${info.birthtimeMs}`;
}

/** Reading a pipe or a device might never end. */
export function isFile(info: Stats | undefined): info is Stats {
  return info !== undefined && (info.isFile() || info.isSymbolicLink());
}

/** Changes when the file may have. */
export const stampOf = ({ size, mtimeMs, ctimeMs, ino }: Stats): string => `${size} ${mtimeMs} ${ctimeMs} ${ino}`;

/** A link's contents are its target's name, as git has it. It is never followed, since it may lead anywhere. */
export function readSmall(path: string, info: Stats): Version {
  const read = (): Buffer => (info.isSymbolicLink() ? readlinkSync(path, 'buffer') : readFileSync(path));
  const bytes = info.size > MAX_FILE_SIZE ? undefined : attempt(read);
  return bytes === undefined ? { size: info.size } : versionOf(bytes);
}

export async function readVersion(path: string, info: Stats): Promise<Version> {
  const { size } = info;
  if (size <= MAX_FILE_SIZE || size > MAX_HASHED_SIZE) return readSmall(path, info);
  const hash = createHash('sha256');
  try {
    for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
    return { size, hash: `sha256:${hash.digest('hex')}` };
  } catch {
    return { size };
  }
}

/** A file of this size as it was checked out. Git may have changed its line ends; any other filter leaves it unknown. */
export function checkedOut(blob: Buffer | undefined, size: number): Version {
  if (blob === undefined) return { size };
  const bytes = blob.length === size ? blob : Buffer.from(blob.toString('latin1').replace(/\r?\n/g, '\r\n'), 'latin1');
  return bytes.length === size ? versionOf(bytes) : { size };
}
