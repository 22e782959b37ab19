import { pathToFileURL } from 'node:url';
import { lazyFormats } from '../../formats/lazy.ts';
import { isObject } from '../../json/values.ts';
import { messageOf, TraceError } from '../../model/error.ts';
import type { AnyFormat, Format } from '../../read/format.ts';

function isFormat(value: unknown): value is Format {
  if (!isObject(value) || typeof value.id !== 'string') return false;
  return typeof value.detect === 'function' && typeof value.createReader === 'function';
}

async function formatsIn(path: string): Promise<Format[]> {
  const exported = (await import(pathToFileURL(path).href).catch((cause: unknown) => {
    throw new TraceError(`Cannot load ${path}: ${messageOf(cause)}`, { cause });
  })) as { default?: unknown };
  const formats = [exported.default].flat();
  if (formats.length > 0 && formats.every(isFormat)) return formats;
  throw new TraceError(
    `The default export of ${path} must be a format, { id, detect, createReader }, or a list of them.`,
  );
}

/** The user's formats come first, so that they win a tie. */
export async function loadFormats(paths: readonly string[] = []): Promise<AnyFormat[]> {
  return [...(await Promise.all(paths.map(formatsIn))).flat(), ...lazyFormats];
}
