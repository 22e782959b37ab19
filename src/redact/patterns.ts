// The lines of a --redact-patterns file: regular expressions for text, and globs for both paths and text.
import { messageOf, TraceError } from '../model/error.ts';
import { escapeRegExp } from './rule.ts';

/** Flags hold no dot or slash, which tells `/etc/app.conf` from an expression. */
const EXPRESSION = /^\/(.*)\/([a-z]*)$/s;
const FLAGS = /^[dgimsuvy]*$/;
const GLOB_PART = /\*+\/?|\?|\[!?[^\]/]+\]|[^]/g;
/** What a wildcard stands for in a text: part of one name, host or token. */
const IN_WORD = String.raw`[\w.+~%-]`;
const MOST_ALTERNATIVES = 256;

export interface Pattern {
  /** Global. */
  text: RegExp;
  path?: RegExp;
}

/** `*.{a,b}` is `*.a` and `*.b`. */
function alternativesOf(glob: string): string[] {
  const done: string[] = [];
  const pending = [glob];
  for (const next of pending) {
    const braces = /\{([^{}]*)\}/.exec(next);
    if (!braces?.[1]?.includes(',')) done.push(next);
    else for (const choice of braces[1].split(',')) pending.push(next.replace(braces[0], () => choice));
    if (pending.length > MOST_ALTERNATIVES) throw new Error(`it has over ${MOST_ALTERNATIVES} alternatives`);
  }
  return done;
}

function sourceOf(part: string, anyOne: string): string {
  if (part === '?') return anyOne;
  return part.length > 2 ? part.replaceAll('\\', '\\\\').replace('[!', '[^') : escapeRegExp(part);
}

/** Matches the end of a path, from a slash. */
function pathSource(glob: string): string {
  const body = glob.replace(/^(?:\.|\*\*)\//, '').replace(GLOB_PART, (part) => {
    if (part.startsWith('**')) return part.endsWith('/') ? '(?:.*/)?' : '.*';
    return part.startsWith('*') ? `[^/]*${part.slice(1)}` : sourceOf(part, '[^/]');
  });
  return `${glob.startsWith('/') ? '^' : '(?:^|/)'}${body}${glob.endsWith('/') ? '' : '$'}`;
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
  const lines = typeof patterns === 'string' ? patterns.split('\n') : patterns;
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
