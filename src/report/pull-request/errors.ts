import type { TraceEvent } from '../../model/events.ts';
import { codeSpan, fenced } from '../../render/markdown-syntax.ts';
import { describeCall, pairCalls } from '../../render/pairing.ts';
import type { ShownRun } from '../../render/shown-runs.ts';
import { errorGist } from '../../view/error-gist.ts';
import { titleOf } from '../../view/labels.ts';
import { oneLine, plainText, shorten } from '../../view/plain-text.ts';
import { plural } from '../../view/quantities.ts';
import type { Section } from './fitting.ts';

const MAX_ERRORS = 3;
const MAX_LINES = 15;
/** In characters. */
const LENGTH = { title: 120, text: 1200 };
/** Such as a search that found nothing. */
const SAYS_NOTHING = /^(?:exit code \d+)?$/i;

export interface Failure {
  title: string;
  /** An event of a runtime has a title that says what went wrong. */
  isNamed: boolean;
  text: string;
  count: number;
}

function messageOf(event: TraceEvent): string {
  // These tell what was done about an error.
  if (event.kind === 'step' && (event.phase === 'repair' || event.phase === 'wait')) return '';
  const text = event.kind === 'span' ? event.error : 'text' in event ? event.text : undefined;
  return plainText(errorGist(text ?? '').slice(0, 2 * LENGTH.text)).trim();
}

/** The errors that nothing put right and that say why, each once, the latest first. */
export function failuresOf(runs: readonly ShownRun[]): Failure[] {
  const failures = new Map<string, Failure>();
  for (const { run } of runs.toReversed()) {
    const { callOf } = pairCalls(run.events);
    const errors = run.events.filter(({ isError, recovered }) => isError && !recovered).reverse();
    const told = new Set(errors.filter(({ kind }) => kind !== 'span').map(messageOf));
    for (const event of errors) {
      const text = messageOf(event);
      // A span repeats the error of the call that was lifted out of it, and of the spans inside it.
      if (SAYS_NOTHING.test(text) || (event.kind === 'span' && told.has(text))) continue;
      told.add(text);
      const call = event.kind === 'tool_result' ? callOf.get(event) : undefined;
      const title = oneLine(call ? describeCall(call, LENGTH.title) : titleOf(event)) || 'Unnamed';
      const key = `${title}\n${text}`;
      failures.set(key, { title, isNamed: event.kind === 'step', text, count: (failures.get(key)?.count ?? 0) + 1 });
    }
  }
  return [...failures.values()];
}

function quoted({ title, isNamed, text, count }: Failure): string {
  const start = text.split('\n', MAX_LINES).join('\n');
  const heading = `${codeSpan(shorten(title, 2 * LENGTH.title))}${isNamed ? '' : ' failed'}${count > 1 ? ` ${plural(count, 'time')}` : ''}:`;
  return `${heading}\n\n${fenced(shorten(start === text ? text : `${start}\n…`, LENGTH.text), 'text')}`;
}

export function errorsSection(failures: readonly Failure[]): Section {
  const write = (count: number): string => {
    const rest = failures.length - count;
    const note = rest > 0 ? [`_Left out for space: ${plural(rest, count > 0 ? 'earlier error' : 'error')}._`] : [];
    return ['### Errors', ...failures.slice(0, count).map(quoted), ...note].join('\n\n');
  };
  return { items: Math.min(failures.length, MAX_ERRORS), write };
}
