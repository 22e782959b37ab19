import { formatInteger } from '../../../view/quantities.ts';
import { exhaustedAttempts } from '../failures.ts';
import type { FindingRule } from '../types.ts';

export const retriesExhausted: FindingRule = {
  name: 'retries_exhausted',
  severity: 'medium',
  description: 'something tried again and again that never worked',
  *check(context) {
    for (const attempts of yield* exhaustedAttempts(context)) {
      const { run } = context;
      const [{ subject, inferred }] = attempts;
      const failure = attempts.at(-1)?.failure;
      const endsRun = run.status === 'error' && (!inferred || failure === run.errors.at(-1));
      const what = !inferred ? '' : subject === 'Model call' ? ' at a model call' : ` at ${subject}`;
      yield {
        severity: endsRun ? 'high' : undefined,
        message: `All ${formatInteger(attempts.length)} attempts${what} failed.`,
        // A runtime gives its reason as it ends.
        quoted: endsRun ? run.errors.at(-1) : failure,
        events: attempts.flatMap(({ failure, events }) => failure ?? events.slice(-1)),
      };
    }
  },
};
