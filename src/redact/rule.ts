/** A stretch of a text that holds a credential. */
export interface Secret {
  /** The id of the rule that found it. */
  rule: string;
  start: number;
  end: number;
}

/** One search of one text. */
export interface Scan {
  text: string;
  found(start: number, end: number): void;
  /** Whether the contents of the file at this path are to be masked. */
  hidesFile(path: string): boolean;
}

export interface Rule {
  id: string;
  /** The rule is tried where one of these starts, in either case. Three characters or more. Without cues it is tried once. */
  cues?: readonly string[];
  /** Returns the index before which it need not be tried again, so that its tries together take linear time. */
  find(scan: Scan, index: number): number;
}

export const MASK_START = '[REDACTED:';

/** The user's patterns are numbered for the audit, and share one mask. */
export function maskOf(rule: string): string {
  return `${MASK_START}${rule.replace(/_\d+$/, '')}]`;
}

/** Where a word starts: also after an escape such as `\n` or `%20`, or a colour code, though those end in a letter. */
export const WORD_START = String.raw`(?<=^|[^A-Za-z0-9]|\\[nrt]|\\u[\da-fA-F]{4}|%[\dA-F]{2}|\[[\d;]{0,20}[mK])`;

/** A quote, also as JSON inside strings escapes it. */
export const QUOTE = String.raw`\\{0,15}["'\x60]`;

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** What a sticky or global pattern matches from `index`. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/**
 * A rule whose pattern starts at one of `cues`, which bars separate. The secret is its first group, which must end the
 * match, or else the whole match.
 */
export function patternRule(
  id: string,
  cues: string,
  pattern: RegExp | string,
  accepts: (secret: string) => boolean = () => true,
): Rule {
  // Built at the first cue, since a page masks before its first paint and most rules never meet one.
  let sticky: RegExp | undefined;
  return {
    id,
    cues: cues.split('|'),
    find(scan, index) {
      sticky ??= new RegExp(pattern, typeof pattern === 'string' ? 'y' : `${pattern.flags}y`);
      const match = matchAt(sticky, scan.text, index);
      if (match === null) return index;
      const secret = match[1] ?? match[0];
      const end = index + match[0].length;
      if (accepts(secret)) scan.found(end - secret.length, end);
      return end;
    },
  };
}
