import { asObject } from '../../../json/values.ts';
import type { TraceEvent } from '../../../model/events.ts';
import { isDue } from '../../../model/pace.ts';
import { sortInSteps } from '../../../model/sort-in-steps.ts';
import { formatInteger } from '../../../view/quantities.ts';
import { grouping } from '../grouping.ts';
import type { FindingRule } from '../types.ts';

const MIN_GROWTH = 20_000;
const MIN_FACTOR = 2;

/** Only the calls of one agent to one model share a context. A step's usage is a total over many calls. */
function contextOf(event: TraceEvent): string | undefined {
  if (!event.usage?.input || event.kind === 'step') return undefined;
  if (event.kind !== 'span') return `${event.actor} ${event.model}`;
  return event.type === 'model' ? `${event.parent} ${event.model}` : undefined;
}

export const contextJump: FindingRule = {
  name: 'context_jump',
  severity: 'low',
  description: 'a context that doubles, by 20,000 tokens or more, from one model call to the next',
  *check({ run }) {
    // `codex exec` names no model, and reports usage only for whole turns.
    if (run.model === undefined && run.records.some((record) => asObject(record)?.type === 'turn.completed')) return;
    for (const group of yield* grouping(run.events, contextOf)) {
      // Spans are in the order in which they were read.
      const replies =
        group[0].kind === 'span'
          ? yield* sortInSteps(group, (left, right) => (left.time ?? 0) - (right.time ?? 0))
          : group;
      let before = Infinity;
      for (const { key, usage } of replies) {
        const after = usage?.input ?? 0;
        if (after - before >= MIN_GROWTH && after >= MIN_FACTOR * before)
          yield {
            message: `The context grew by ${formatInteger(after - before)} tokens from one model call to the next.`,
            evidence: `${formatInteger(before)} → ${formatInteger(after)} input tokens`,
            events: [key],
          };
        before = after;
        if (isDue()) yield;
      }
    }
  },
};
