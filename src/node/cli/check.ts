import { pathToFileURL } from 'node:url';
import { chooseRules, findingRules, findings, isRule, riskScore } from '../../analysis/findings/index.ts';
import { isAtLeast } from '../../analysis/findings/score.ts';
import type { FindingRule, Severity } from '../../analysis/findings/types.ts';
import { stringifyJson } from '../../json/stringify.ts';
import { messageOf, TraceError } from '../../model/error.ts';
import { redactorOf } from '../../redact/redactor.ts';
import { findingLines, ruleLines } from './check-output.ts';
import { wantsColour } from './colour.ts';
import { loadInput, type InputOptions } from './input.ts';
import { writeOutput } from './output.ts';

export interface CheckFlags extends InputOptions {
  json?: boolean;
  failOn?: Severity;
  scope?: string[];
  without?: string[];
  ruleModule?: string[];
  listRules?: boolean;
}

async function rulesIn(path: string): Promise<FindingRule[]> {
  const exported = (await import(pathToFileURL(path).href).catch((cause: unknown) => {
    throw new TraceError(`Cannot load ${path}: ${messageOf(cause)}`, { cause });
  })) as { default?: unknown };
  const rules = [exported.default].flat();
  if (rules.length > 0 && rules.every(isRule)) return rules;
  throw new TraceError(`The default export of ${path} must be a rule, { name, severity, check }, or a list of them.`);
}

/** Runs `traceglass check` and returns its exit status. */
export async function check(paths: string[], flags: CheckFlags): Promise<number> {
  const { json, failOn, scope, redact, ruleModule = [] } = flags;
  const rules = chooseRules({
    rules: [...findingRules, ...(await Promise.all(ruleModule.map(rulesIn))).flat()],
    without: flags.without?.flatMap((names) => names.match(/[^,\s]+/g) ?? []),
  });
  if (flags.listRules) {
    const listed = rules.map(({ name, severity, description }) => ({ name, severity, description }));
    await writeOutput(json ? [stringifyJson(listed, 2)] : ruleLines(rules));
    return 0;
  }
  const { trace } = await loadInput(paths, flags);
  const found = findings(trace, { rules, scope, redact });
  await writeOutput(
    json
      ? [stringifyJson({ score: riskScore(found), findings: found }, 2)]
      : findingLines(found, trace, redactorOf(redact), wantsColour()),
  );
  return failOn !== undefined && found.some(({ severity }) => isAtLeast(severity, failOn)) ? 1 : 0;
}
