import { about, repliesWith } from '../failures.ts';
import type { FindingRule } from '../types.ts';

export const refusal: FindingRule = {
  name: 'refusal',
  severity: 'medium',
  description: 'a reply that the model refused or a filter withheld',
  *check({ run }) {
    for (const flaw of yield* repliesWith(run, 'refusal', 'REFUSAL'))
      yield {
        ...about(flaw),
        message:
          flaw.reply.kind === 'message' && flaw.reply.text === ''
            ? "A filter withheld the model's reply."
            : 'The model refused to answer.',
      };
  },
};
