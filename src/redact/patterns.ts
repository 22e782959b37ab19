// The lines of a --redact-patterns file: regular expressions for text, and globs for both paths and text.
import { messageOf, TraceError } from '../model/error.ts';
import { alternativesOf, GLOB_PART, pathSource, sourceOf } from './globs.ts';

/** Flags hold no dot or slash, which tells `/etc/app.conf` from an expression. */
const EXPRESSION = /^\/(.*)\/([a-z]*)$/s;
const FLAGS = /^[dgimsuvy]*$/;
/** What a wildcard stands for in a text: part of one name, host or token. */
const IN_WORD = String.raw`[\w.+~%-]`;

export interface Pattern {
  /** Global. */
  text: RegExp;
  path?: RegExp;
}

/** Matches whole words. Each star but the last keeps its first match, so a long word costs no more than its length. */
function textSource(glob: string, name: string): string {
  const [first, ...rest] = glob.split(/\*+/).map((run) => run.replace(GLOB_PART, (part) => sourceOf(part, IN_WORD)));
  const last = rest.pop();
  const middle = rest.map((run, index) => `(?=(?<${name}_${index}>${IN_WORD}*?${run}))\\k<${name}_${index}>`).join('');
  const start = `(?<=^|(?!${IN_WORD})[^]|\\\\[nrt])`;
  return `${start}${first}${middle}${last === undefined ? '' : `${IN_WORD}*${last}`}(?!\\w)`;
}

function compile(line: string): Pattern {
  const [, body, flags = ''] = EXPRESSION.exec(line) ?? [];
  if (body !== undefined && (FLAGS.test(flags) || /[\\^$+(|]/.test(body))) {
    const text = new RegExp(body, `${flags.replace(/[gy]/g, '')}g`);
    if (text.test('')) throw new Error('it matches empty text, so a part that * or ? makes optional must be required');
    return { text };
  }
  if (/^[*?]+$/.test(line)) throw new Error('it would match every word');
  const globs = alternativesOf(line);
  return {
    text: new RegExp(globs.map((glob, index) => textSource(glob, `g${index}`)).join('|'), 'gi'),
    path: new RegExp(globs.map(pathSource).join('|'), 'i'),
  };
}

/** An error gives the number of the line and not its text, which may well be a secret. */
export function parsePatterns(patterns: string | readonly string[]): Pattern[] {
  const lines = typeof patterns === 'string' ? patterns.split(/\r\n?|\n/) : patterns;
  return lines.flatMap((given, index) => {
    const line = given.trim();
    try {
      return line === '' || line.startsWith('#') ? [] : compile(line);
    } catch (error) {
      const reason = error instanceof SyntaxError ? error.message.split(': ').at(-1) : messageOf(error);
      throw new TraceError(`The redaction pattern on line ${index + 1} cannot be used: ${reason}.`);
    }
  });
}
