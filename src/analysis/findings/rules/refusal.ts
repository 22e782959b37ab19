import { repliesWith, unlessRecovered } from '../failures.ts';
import type { FindingRule } from '../types.ts';

export const refusal: FindingRule = {
  name: 'refusal',
  severity: 'medium',
  description: 'a reply that the model refused or a filter withheld',
  check: ({ run }) =>
    repliesWith(run, 'refusal', 'REFUSAL').map((event) => ({
      severity: unlessRecovered(event),
      message:
        event.kind === 'message' && event.text === ''
          ? "A filter withheld the model's reply."
          : 'The model refused to answer.',
      quoted: event.key,
      events: [event.key],
    })),
};
