import { runsOf, type LooseRun, type TraceOrConversation } from '../analysis/runs.ts';
import type { TraceEvent } from '../model/events.ts';
import { redactorOf } from '../redact/redactor.ts';
import { hasConversation } from '../view/dialogue.ts';
import { oneLine } from '../view/plain-text.ts';
import type { RenderOptions } from './options.ts';
import { withRecoveryNotes } from './recovery.ts';
import { hasSystemText, isSystemMessage, withoutPayload } from './system-prompt.ts';

export interface ShownRun {
  run: LooseRun;
  /** "Run 2 of 3: Book a flight (success)", where there are several. */
  heading: string | undefined;
}

/**
 * No renderer but JSON shows these, and they are most of what there would be to redact. Beside a conversation a span
 * shows only if it failed, but a tool's tells the redactor of secret files.
 */
function withoutDetails(event: TraceEvent, isConversation: boolean): TraceEvent {
  if (event.kind !== 'span') return event;
  const hasIdlePayload =
    isConversation && !event.isError && event.type !== 'tool' && (event.input ?? event.output) !== undefined;
  if (!hasIdlePayload && (event.attributes ?? event.logs) === undefined) return event;
  const span = { ...event, attributes: undefined };
  if (span.logs !== undefined) span.logs = undefined;
  if (hasIdlePayload) span.input = span.output = undefined;
  return span;
}

/** The runs as the options let them be seen. Renderers read nothing else, so none can shorten before redacting. */
export function* shownRuns(
  input: TraceOrConversation,
  { redact, includeSystem = true }: RenderOptions,
): Generator<ShownRun> {
  const runs = runsOf(input);
  const redactor = redactorOf(redact);
  for (const [index, { id, name, status, provider, system, events, agents, attempts }] of runs.entries()) {
    const isConversation = hasConversation(events.filter((event) => includeSystem || !isSystemMessage(event)));
    const noted = withRecoveryNotes(events, attempts).map((event) => withoutDetails(event, isConversation));
    const visible: LooseRun = { id, name, provider, agents, system, events: noted };
    if (!includeSystem && hasSystemText(visible)) {
      visible.system = null;
      visible.events = visible.events.filter((event) => !isSystemMessage(event)).map(withoutPayload);
    }
    const run = redactor?.run(visible) ?? visible;
    const title = `Run ${index + 1} of ${runs.length}${status === undefined ? '' : ` (${status})`}`;
    yield { run, heading: runs.length > 1 ? oneLine(`${title}: ${run.name ?? run.provider}`) : undefined };
  }
}
