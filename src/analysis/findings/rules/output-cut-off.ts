import { about, repliesWith } from '../failures.ts';
import type { FindingRule } from '../types.ts';

export const outputCutOff: FindingRule = {
  name: 'output_cut_off',
  severity: 'medium',
  description: 'a reply that stopped at the token limit',
  *check({ run }) {
    for (const flaw of yield* repliesWith(run, 'cut off', 'TRUNCATED'))
      yield {
        ...about(flaw),
        message: `The model's ${flaw.reply.kind === 'tool_call' ? `call to ${flaw.reply.name}` : 'output'} was cut off before it was complete.`,
      };
  },
};
