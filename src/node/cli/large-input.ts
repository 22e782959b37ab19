import { STDIN_PATH, type Bytes } from './input-bytes.ts';
import { boundOf, bytesOf, explained, findFiles } from './input-files.ts';

/** The most heap that a byte of input has been seen to need, for a list of empty objects, with room to spare. */
const HEAP_PER_BYTE = 200;
/** This much fits in any heap, so the limit need not be looked up. */
const SURELY_SMALL = 250_000;

export interface LargeInput {
  /** Standard input, if it has been read already. */
  held: Bytes | undefined;
}

function mayNotFit(size: number): boolean {
  if (size <= SURELY_SMALL) return false;
  return HEAP_PER_BYTE * size > process.getBuiltinModule('node:v8').getHeapStatistics().heap_size_limit;
}

/** Undefined if what the paths stand for is sure to fit in the heap. Of them all, only standard input is used up. */
export async function largeInputIn(paths: readonly string[]): Promise<LargeInput | undefined> {
  let size = 0;
  let held: Bytes | undefined;
  for (const file of findFiles(paths)) {
    const isStdin = file.path === STDIN_PATH;
    // There is no telling how much a named pipe will bring.
    if (mayNotFit(file.info?.size ?? 0) || (!isStdin && file.info?.isFile() === false)) return { held };
    const bytes = await bytesOf(file).catch((cause: unknown) => {
      // A file is tried again, and reported then.
      if (isStdin) throw explained(cause, file.path);
    });
    if (bytes === undefined) continue;
    if (isStdin) held = bytes;
    if (mayNotFit((size += boundOf(bytes)))) return { held };
  }
  return undefined;
}
