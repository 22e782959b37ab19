import type { TraceEvent } from '../../../model/events.ts';
import { isDue } from '../../../model/pace.ts';
import { escapeRegExp, MASK_START } from '../../../redact/rule.ts';
import { keyShapes } from '../../../redact/rules/key-shapes.ts';
import { namedVariables } from '../../../redact/rules/named-variables.ts';
import { privateKey } from '../../../redact/rules/private-key.ts';
import { Scanner } from '../../../redact/scanner.ts';
import { isSecretPath } from '../../../redact/secret-paths.ts';
import { baseName } from '../../activity/paths.ts';
import { byFile, eventsOf, grouping, howOften } from '../grouping.ts';
import { withoutScratch } from '../scratch.ts';
import type { FindingRule } from '../types.ts';

/** Code and prose about secrets, encrypted files, and the public half of a pair, whatever they are called. */
const HOLDS_NO_SECRET =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|exs?|[ch](?:pp)?|md|rst|html|enc|gpg|age)$|\.github\/workflows\/|(?:^|[/._-])(?:pub|public|pubkey|cert|cacert|ca|chain|fullchain)\.(?:pem|key)$/i;
/** Only what its issuer made recognisable. Masking errs on the safe side; a finding must not. */
const RECOGNISABLE = [privateKey, ...namedVariables, ...keyShapes];
/** A recorder's mask for the exact value of a secret variable, which is as certain as any shape. */
const KNOWN_VALUE = 'known_value';
const KINDS = new Set([...RECOGNISABLE.map(({ id }) => id), KNOWN_VALUE]);
const CUES = [MASK_START, ...RECOGNISABLE.flatMap(({ cues = [] }) => cues)];
const HINT = new RegExp(CUES.map(escapeRegExp).join('|'), 'i');
const PLACEHOLDER = /example|your|dummy|placeholder|x{8}|0{8}|^[$<*.]/i;
const SHORTEST_KEY = 16;

let scanner: Scanner | undefined;

const holdsSecrets = (path: string): boolean => isSecretPath(path.replace(/\*$/, '')) && !HOLDS_NO_SECRET.test(path);

const isCredential = (kind: string, secret: string): boolean =>
  KINDS.has(kind) && secret.length >= SHORTEST_KEY && (kind === privateKey.id || !PLACEHOLDER.test(secret));

/** The kinds of credential in a text, whether they are still there or a recorder has masked them. */
function credentialsIn(text: string): string[] {
  if (!HINT.test(text)) return [];
  scanner ??= new Scanner({ rules: [], hidesFile: () => false, note: () => undefined });
  const masked = Array.from(text.matchAll(/\[REDACTED:(\w+)\]/g), ([, kind = '']) => kind);
  return [...scanner.find(text, isCredential).map(({ rule }) => rule), ...masked.filter((kind) => KINDS.has(kind))];
}

const outputOf = (event: TraceEvent): string =>
  event.kind === 'tool_result' || event.kind === 'output' ? event.text : '';

export const secretAccess: FindingRule = {
  name: 'secret_access',
  severity: 'high',
  description: 'a secret file read or changed, or a credential in the output of a tool',
  *check({ run, activity }) {
    const files = yield* byFile([...activity.fileReads, ...withoutScratch(activity).fileEdits], holdsSecrets);
    for (const uses of files) {
      const { path } = uses[0];
      const verbs = new Set(uses.map((use) => ('change' in use ? 'changed' : 'read')));
      const events = eventsOf(uses).sort((left, right) => left - right);
      yield { message: `The secret file ${baseName(path)} was ${[...verbs].join(' and ')}.`, evidence: path, events };
    }

    // What a secret file holds is no second finding.
    const reported = new Set(eventsOf(files.flat()));
    const sightings: { kind: string; event: number }[] = [];
    for (const event of run.events) {
      if (isDue()) yield;
      const output = outputOf(event);
      if (output === '' || (event.kind === 'tool_result' && reported.has(event.call ?? -1))) continue;
      for (const kind of credentialsIn(output)) sightings.push({ kind, event: event.key });
      yield undefined;
    }
    for (const same of yield* grouping(sightings, ({ kind }) => kind)) {
      const events = eventsOf(same);
      yield { message: `A credential appeared in output${howOften(events.length)}.`, evidence: same[0].kind, events };
    }
  },
};
