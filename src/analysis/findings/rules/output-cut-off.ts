import { repliesWith, unlessRecovered } from '../failures.ts';
import type { FindingRule } from '../types.ts';

export const outputCutOff: FindingRule = {
  name: 'output_cut_off',
  severity: 'medium',
  description: 'a reply that stopped at the token limit',
  check: ({ run }) =>
    repliesWith(run, 'cut off', 'TRUNCATED').map((event) => ({
      severity: unlessRecovered(event),
      message: `The model's ${event.kind === 'tool_call' ? `call to ${event.name}` : 'output'} was cut off before it was complete.`,
      quoted: event.key,
      events: [event.key],
    })),
};
