import { textOf } from '../../json/stringify.ts';
import { subjectOf } from '../../model/call-subject.ts';
import type { TraceEvent } from '../../model/events.ts';
import type { Run } from '../../model/trace.ts';
import { errorGist } from '../../view/error-gist.ts';
import { oneLine, shorten } from '../../view/plain-text.ts';
import type { Finding, RawFinding } from './types.ts';

const MAX_LENGTH = 240;
const END_LENGTH = 80;
/** -1 is the system prompt's. */
const NO_KEY = -2;

/** How to hide credentials in a text, and in an event. */
export interface Masks {
  text(text: string): string;
  event(event: TraceEvent, run: Run): TraceEvent;
}

function wordsOf(event: TraceEvent): string {
  switch (event.kind) {
    case 'tool_call':
      return `${event.name} ${subjectOf(event.args)?.text ?? textOf(event.args)}`;
    case 'span':
      return event.error ?? '';
    case 'file_change':
      return event.path;
    case 'unknown':
      return event.label;
    default:
      return event.text;
  }
}

/** What an event says, from the place that matters: of an error, its cause without its stack. */
export function quote(event: TraceEvent): string {
  const text = wordsOf(event)
    .replace(/^<tool_use_error>|<\/tool_use_error>$/g, '')
    .trim();
  if (event.isError && text !== '') return errorGist(text).split(/\n {2,8}at /, 1)[0] ?? '';
  return text === '' ? (event.note ?? '') : text;
}

const brief = (text: string): string => shorten(oneLine(text.slice(0, 20 * MAX_LENGTH)), MAX_LENGTH);

/** Masks texts as events of the run, and so also of what its secret files held. */
export const maskWithin =
  (run: Run, masks: Masks | undefined) =>
  (text: string): string =>
    masks ? wordsOf(masks.event({ kind: 'message', role: 'system', text, key: NO_KEY, record: NO_KEY }, run)) : text;

/** A finding as it is shown: masked first, and then cut to one line. */
export function present({ quoted, ...finding }: RawFinding, run: Run, masks: Masks | undefined): Finding {
  const event = quoted === undefined ? undefined : run.events[quoted];
  const mask = maskWithin(run, masks);
  const evidence = event && masks ? quote(masks.event(event, run)) : mask(finding.evidence);
  // Of a reply that was cut off, the end is what shows it.
  const isEnd = event?.note === 'cut off' && evidence.length > END_LENGTH;
  const shown = isEnd ? `…${evidence.slice(-END_LENGTH).replace(/^[\udc00-\udfff]/, '')}` : evidence;
  return {
    ...finding,
    run: masks?.text(run.id) ?? run.id,
    message: brief(mask(finding.message)),
    evidence: brief(shown),
  };
}
