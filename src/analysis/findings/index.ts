import { isList, isObject } from '../../json/values.ts';
import { TraceError } from '../../model/error.ts';
import { finish } from '../../model/steps.ts';
import type { Run, Trace } from '../../model/trace.ts';
import { redactorOf, type RedactOption } from '../../redact/redactor.ts';
import { activityParsers } from '../activity/reader.ts';
import { runsOf, type LooseRun } from '../runs.ts';
import { examine } from './examine.ts';
import { builtInRules } from './rules/index.ts';
import { checkerOf } from './schema-check.ts';
import { bySeverity, SEVERITIES } from './score.ts';
import type { Finding, FindingRule } from './types.ts';
import { present } from './wording.ts';

export { riskScore } from './score.ts';
export type { Finding, FindingRule, Loop, RuleContext, RuleReport, Severity } from './types.ts';

export const findingRules: readonly FindingRule[] = /* @__PURE__ */ builtInRules(checkerOf);

export interface FindingsOptions {
  /** In place of `findingRules`. */
  rules?: readonly FindingRule[];
  /** The names of rules to leave out. */
  without?: readonly string[];
  /** The expected working area, as folders or globs, in place of the one that the log names. */
  scope?: string | readonly string[];
  redact?: RedactOption;
}

export function isRule(rule: unknown): rule is FindingRule {
  if (!isObject(rule)) return false;
  return (
    typeof rule.name === 'string' &&
    typeof rule.check === 'function' &&
    SEVERITIES.some((each) => each === rule.severity)
  );
}

/** The rules that the options ask for. Of two with one name, the later stands. */
export function chooseRules({ rules = findingRules, without = [] }: FindingsOptions): FindingRule[] {
  if (!isList(rules) || !rules.every(isRule))
    throw new TraceError('A rule needs a name, a severity of low, medium or high, and a check function.');
  const byName = new Map(rules.map((rule) => [rule.name, rule]));
  const unknown = without.find((name) => !byName.has(name));
  if (unknown !== undefined)
    throw new TraceError(`There is no rule "${unknown}". The rules are ${[...byName.keys()].join(', ')}.`);
  return [...byName.values()].filter(({ name }) => !without.includes(name));
}

/** Rules follow the links between events, which a conversation that was built or filtered by hand lacks. */
function asWhole(run: LooseRun): Run {
  const { events, errors, attempts, records } = run;
  if (errors && attempts && records && (events.at(-1)?.key ?? -1) === events.length - 1) return run as Run;
  throw new TraceError('Findings need a whole run, as readTrace gives it.');
}

/** What went wrong and what was risky: the gravest first, and then in the order of runs and events. */
export function findings(input: Trace | Run, options: FindingsOptions = {}): Finding[] {
  const rules = chooseRules(options);
  const redactor = redactorOf(options.redact);
  const scope = typeof options.scope === 'string' ? [options.scope] : options.scope;
  return runsOf(input)
    .map(asWhole)
    .flatMap((run) =>
      finish(examine(run, rules, activityParsers, scope)).findings.map((finding) => present(finding, run, redactor)),
    )
    .sort(bySeverity);
}
