import { TraceError } from '../../model/error.ts';
import type { EventKey } from '../../model/events.ts';
import type { Run, Trace } from '../../model/trace.ts';
import { redactorOf, type RedactOption } from '../../redact/redactor.ts';
import { SYSTEM_PROMPT_KEY } from '../../view/labels.ts';
import { keepEvents } from '../keep-events.ts';
import { parseQuery } from './query.ts';
import { Search } from './search.ts';

/** The keys and all that lies above them: a result's call, a sub-agent's call, and the spans around an event. */
function withAncestors({ events }: Run, keys: readonly EventKey[]): Set<EventKey> {
  const kept = new Set(keys);
  for (const key of kept) {
    const event = events[key];
    for (const above of [event?.parent, event?.span, event?.kind === 'tool_result' ? event.call : undefined])
      if (above !== undefined) kept.add(above);
  }
  return kept;
}

/**
 * A trace of the events that match a query, with their ancestors. Runs without a match are left out, and so are the
 * wrappers. It is redacted here, while the calls that do not match can still say what came from a secret file.
 */
export function filterTrace(trace: Trace, text: string, options: { redact?: RedactOption } = {}): Trace {
  const query = parseQuery(text);
  if (query.problem !== undefined) throw new TraceError(`The filter cannot be used. ${query.problem}`);
  if (query.isEmpty) return trace;
  const redactor = redactorOf(options.redact);
  const runs = trace.runs.flatMap((given) => {
    const run = redactor?.run(given) ?? given;
    const search = new Search(run, query);
    search.work();
    if (search.keys.length === 0) return [];
    const kept = withAncestors(run, search.keys);
    return { ...keepEvents(run, ({ key }) => kept.has(key)), system: kept.has(SYSTEM_PROMPT_KEY) ? run.system : null };
  });
  return { ...trace, runs, wrappers: [] };
}
