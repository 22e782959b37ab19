import { secrecyOf, type Secrecy } from './secret-names.ts';

export const HEADER_NAME = /(?:authorization|cookie)$/i;
const PATH_KEY = /^(?:(?:file|target|absolute|relative|notebook)_?)?(?:path|file|file_?name|uri)s?$/i;
const CONTENT_KEY =
  /(?:contents?|text|str|string|diff|patch|lines?|original(?:file)?|snippet|edits?)$|^(?:before|after|body|data|old|new|search|replace)$/i;
const MOST_REMEMBERED = 10_000;

/** What the name of a field says about its value. */
export interface KeyRole {
  secrecy: Secrecy | undefined;
  isHeader: boolean;
  /** The value names a file. */
  isPath: boolean;
  /** Beside the name of a file, the value is some of its contents. */
  isContent: boolean;
}

/** Data has few distinct keys, and many of each. */
export function remembering<Result>(compute: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      if (results.size === MOST_REMEMBERED) results.clear();
      results.set(key, (result = compute(key)));
    }
    return result;
  };
}

export const roleOf = /* @__PURE__ */ remembering((key): KeyRole => ({
  secrecy: secrecyOf(key),
  isHeader: HEADER_NAME.test(key),
  isPath: PATH_KEY.test(key),
  isContent: CONTENT_KEY.test(key),
}));

/** Whether a key is itself a path, as in a map of changed files. `cache.key` is the name of an attribute. */
export function isPathLike(key: string): boolean {
  return /^\.|[\\/]/.test(key);
}
