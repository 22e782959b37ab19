import { resolve } from 'node:path';
import process from 'node:process';

const DEFAULT_FOLDER = '.libtrace';

function count(name: string, fallback: number): number {
  const value = Number(process.env[name]);
  return value >= 1 ? Math.floor(value) : fallback;
}

/** Read once, so that a program which changes its directory or environment keeps writing to one place. */
export const settings = {
  folder: resolve(process.env.LIBTRACE_DIR || DEFAULT_FOLDER),
  groupsByFunction: !/^(?:false|0)$/i.test(process.env.LIBTRACE_GROUP_BY_FUNC ?? ''),
  maxWaitingLines: count('LIBTRACE_FLUSH_THRESHOLD', Infinity),
  maxCalls: count('TRACEGLASS_MAX_CALLS', Infinity),
  maxValues: count('TRACEGLASS_MAX_VALUES', 1000),
  maxBytes: count('TRACEGLASS_MAX_MB', 1000) * 1e6,
};
