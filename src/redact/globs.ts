// Globs as the source of regular expressions.
import { escapeRegExp } from './rule.ts';

export const GLOB_PART = /\*+\/?|\?|\[!?[^\]/]+\]|[^]/g;
const MOST_ALTERNATIVES = 256;

/** `*.{a,b}` is `*.a` and `*.b`. */
export function alternativesOf(glob: string): string[] {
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

export function sourceOf(part: string, anyOne: string): string {
  if (part === '?') return anyOne;
  return part.length > 2 ? part.replaceAll('\\', '\\\\').replace('[!', '[^') : escapeRegExp(part);
}

/** Matches the end of a path, from a slash, or all of it if the glob starts with one. */
export function pathSource(glob: string): string {
  const body = glob.replace(/^(?:\.|\*\*)\//, '').replace(GLOB_PART, (part) => {
    if (part.startsWith('**')) return part.endsWith('/') ? '(?:.*/)?' : '.*';
    return part.startsWith('*') ? `[^/]*${part.slice(1)}` : sourceOf(part, '[^/]');
  });
  return `${glob.startsWith('/') ? '^' : '(?:^|/)'}${body}${glob.endsWith('/') ? '' : '$'}`;
}
