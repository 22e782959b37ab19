import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { lazyFormats } from '../../formats/lazy.ts';
import { TraceError } from '../../model/error.ts';
import { Redactor } from '../../redact/redactor.ts';
import { reasonOf } from './messages.ts';

function redactorFrom(path: string): Redactor {
  try {
    return new Redactor({ patterns: textIn(path) });
  } catch (cause) {
    if (cause instanceof TraceError) throw new TraceError(`${path}: ${cause.message}`, { cause });
    throw new TraceError(`Cannot read the redaction patterns in ${path}: ${reasonOf(cause)}.`, { cause });
  }
}

/** Read in another encoding, the patterns would quietly match nothing. */
function textIn(path: string): string {
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new TraceError('Redaction patterns must be UTF-8 text.');
  return bytes.toString();
}

/** By the time the action runs, `flags.redact` is false or a `Redactor`. */
export function addRedactOptions(command: Command): Command {
  return command
    .option('--redact', 'mask credentials, which is the default')
    .option('--no-redact', 'show credentials instead of masking them')
    .option('--redact-patterns <file>', 'also mask what the lines of this file match: globs, or /regex/flags')
    .hook('preAction', (hooked, acting) => {
      if (hooked !== acting) return;
      const { redact, redactPatterns } = acting.opts<{ redact?: boolean; redactPatterns?: string }>();
      if (redact === false) return;
      acting.setOptionValue('redact', redactPatterns === undefined ? new Redactor() : redactorFrom(redactPatterns));
    });
}

/** The options of every command that reads a log. */
export function addReadOptions(command: Command): Command {
  const formats = lazyFormats.map(({ id }) => id).join(', ');
  command
    .option('-p, --provider <format>', `read the log as this format instead of detecting it: ${formats}`)
    .option(
      '--format-module <file>',
      'also read the format that this JavaScript module exports; may be repeated',
      (path, earlier: string[] = []) => [...earlier, path],
    );
  return addRedactOptions(command);
}

/** Whether a command, as it was called, takes its arguments for logs to be read into memory. */
export function readsWholeLogs(command: Command): boolean {
  return command.options.some(({ long }) => long === '--format-module') && !command.getOptionValue('listRules');
}

/** Those options, and the logs as arguments. */
export function addSharedOptions(command: Command): Command {
  return addReadOptions(
    command.argument('[paths...]', 'logs or folders, read as one trace; standard input if absent or -'),
  );
}
