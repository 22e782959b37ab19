import { isSecretPath } from '../../../redact/secret-paths.ts';
import { baseName } from '../../activity/paths.ts';
import { byFile, eventsOf, howOften } from '../grouping.ts';
import { withoutScratch } from '../scratch.ts';
import type { FindingRule } from '../types.ts';

const isEnvFile = (path: string): boolean => /^\.env|\.env$/i.test(baseName(path)) && isSecretPath(path);

export const envWrite: FindingRule = {
  name: 'env_write',
  severity: 'high',
  description: 'a write to a .env file',
  *check({ activity }) {
    for (const edits of yield* byFile(withoutScratch(activity).fileEdits, isEnvFile)) {
      const { path } = edits[0];
      const events = eventsOf(edits);
      const verb = edits.at(-1)?.change === 'deleted' ? 'deleted' : `written to${howOften(events.length)}`;
      yield { message: `The environment file ${baseName(path)} was ${verb}.`, evidence: path, events };
    }
  },
};
