import { resolve } from 'node:path';
import type { GetManualChunk } from 'rollup';

/**
 * Puts all that `entry` imports into one chunk. Left to itself, rollup makes a chunk for
 * each set of elements that share a module, and each is a request with its own gzip dictionary and lists of names.
 */
export function firstLoadChunk(entry: string): GetManualChunk {
  let shared: Set<string> | undefined;
  return (id, { getModuleInfo }) => {
    if (shared === undefined) {
      shared = new Set([resolve(entry)]);
      for (const each of shared) for (const imported of getModuleInfo(each)?.importedIds ?? []) shared.add(imported);
    }
    return shared.has(id) && id !== resolve(entry) ? 'core' : undefined;
  };
}
