import type { Run } from '../../model/trace.ts';
import { formatDuration } from '../../view/quantities.ts';
import { finerKindOf, toolOf } from './conditions.ts';
import { termsOf } from './query.ts';

/** A term that can be switched on and off without typing. */
export interface Chip {
  label: string;
  term: string;
}

const MAX_TOOLS = 24;

/** The chips that are known without a pass over the run. What is slow depends on how long the run took. */
export function quickChips({ errors, attempts, duration }: Run): Chip[] {
  const slow = 10 ** Math.max(-2, Math.min(4, Math.floor(Math.log10((duration ?? 0) / 10))));
  const limit = formatDuration(slow);
  return [
    errors.length > 0 && { label: 'Errors', term: 'is:error' },
    attempts.some(({ number }) => number > 1) && { label: 'Retries', term: 'attempt:>1' },
    duration !== undefined && { label: `Over ${limit}`, term: `duration:>${limit.replace(' ', '')}` },
  ].filter((chip) => chip !== false);
}

/** The names that events have, the most frequent first. */
function byFrequency({ events }: Run, nameOf: typeof toolOf): string[] {
  const counts = new Map<string, number>();
  for (const event of events) {
    const name = nameOf(event);
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort(([, left], [, right]) => right - left).map(([name]) => name);
}

export function kindChips(run: Run): Chip[] {
  // A tool's span goes with its calls and results, under the tools.
  const kinds = byFrequency(run, finerKindOf).filter((kind) => kind !== 'tool');
  return kinds.map((kind) => ({
    label: kind.replace('_', ' ').replace(/^./, (first) => first.toUpperCase()),
    term: `kind:${kind}`,
  }));
}

export function toolChips(run: Run): Chip[] {
  const names = byFrequency(run, toolOf);
  return names.slice(0, MAX_TOOLS).map((name) => {
    const isPartOfAnother = names.some((other) => other !== name && other.toLowerCase().includes(name.toLowerCase()));
    const isBare = !isPartOfAnother && !/[\s"]/.test(name);
    return { label: name, term: `tool:${isBare ? name : `"${name.replaceAll('"', '\\"')}"`}` };
  });
}

function isSame(source: string, term: string): boolean {
  return source.toLowerCase() === term.toLowerCase();
}

export function hasTerm(filter: string, term: string): boolean {
  return termsOf(filter).some(({ source }) => isSame(source, term));
}

/** A filter with a term added or, if it is there, taken out. A new one goes first, clear of any open quote. */
export function toggleTerm(filter: string, term: string): string {
  const sources = termsOf(filter).map(({ source }) => source);
  const others = sources.filter((source) => !isSame(source, term));
  return (others.length < sources.length ? others : [term, ...others]).join(' ');
}
