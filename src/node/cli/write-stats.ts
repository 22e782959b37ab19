import { describeAccount } from '../../analysis/account.ts';
import { totalCostOf, type Cost } from '../../analysis/cost.ts';
import { stats, type Stats } from '../../analysis/stats.ts';
import { stringifyJson } from '../../json/stringify.ts';
import type { Trace } from '../../model/trace.ts';
import { redact } from '../../redact/redact.ts';
import { redactorOf, type AuditEntry } from '../../redact/redactor.ts';
import { oneLine } from '../../view/plain-text.ts';
import { formatCost, formatInteger, plural } from '../../view/quantities.ts';
import { loadInput, type InputOptions } from './input.ts';
import { writeOutput } from './output.ts';

export interface StatsFlags extends InputOptions {
  json?: boolean;
  audit?: boolean;
}

function describeCalls({ toolCalls, toolResults, toolErrors }: Stats): string {
  const outcomes =
    toolCalls + toolResults > 0 ? ` (${plural(toolResults, 'result')}, ${plural(toolErrors, 'error')})` : '';
  return formatInteger(toolCalls) + outcomes;
}

function describeTokens({ usage, estTokens }: Stats): string {
  if (usage.total === 0) return estTokens === 0 ? '' : `about ${formatInteger(estTokens)}, estimated from the text`;
  const cached = usage.cachedInput > 0 ? `, of which ${formatInteger(usage.cachedInput)} cached` : '';
  return `${formatInteger(usage.total)} (${formatInteger(usage.input)} in${cached}; ${formatInteger(usage.output)} out)`;
}

function describeCost({ dollars, estimated, partial }: Cost): string {
  const gaps = partial ? '; some calls have no price and are left out' : '';
  return `${formatCost(dollars)}${estimated ? ', estimated from list prices' : ''}${gaps}`;
}

function auditOf(trace: Trace, flags: StatsFlags): AuditEntry[] {
  const redactor = redactorOf(flags.redact);
  return redactor === undefined ? [] : redact(trace, redactor).audit;
}

function describeAudit(audit: readonly AuditEntry[]): string {
  return audit.map(({ ruleId, count }) => `${formatInteger(count)} ${ruleId}`).join(', ') || 'nothing';
}

/** Rows that would say "none" are left out. */
function tableOf(counts: Stats, cost: Cost | undefined, audit: AuditEntry[] | undefined): string[] {
  const ifAny = (count: number): string => (count > 0 ? formatInteger(count) : '');
  const rows = Object.entries({
    Format: counts.format,
    Input: counts.account === undefined ? '' : describeAccount(counts.account),
    Runs: formatInteger(counts.runs),
    Messages: formatInteger(counts.messages),
    'Model calls': ifAny(counts.modelCalls),
    'Tool calls': describeCalls(counts),
    Tools: counts.tools.join(', '),
    Spans: counts.spans > 0 ? `${formatInteger(counts.spans)} (${plural(counts.errorSpans, 'error')})` : '',
    Attempts: ifAny(counts.attempts),
    Depth: counts.maxDepth > 1 ? plural(counts.maxDepth, 'level') : '',
    Tokens: describeTokens(counts),
    Cost: cost === undefined ? '' : describeCost(cost),
    Diagnostics: ifAny(counts.diagnostics),
    Masked: audit === undefined ? '' : describeAudit(audit),
  }).filter(([, value]) => value !== '');
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, value]) => `${label.padEnd(width)}  ${oneLine(value)}`);
}

export async function writeStats(paths: string[], flags: StatsFlags): Promise<void> {
  const { trace } = await loadInput(paths, { ...flags, withoutRecords: !flags.audit });
  const counts = stats(trace, flags);
  const cost = await totalCostOf(trace.runs);
  const costFields = cost && {
    cost: cost.dollars,
    costEstimated: cost.estimated,
    costPartial: cost.partial === true,
  };
  const audit = flags.audit ? auditOf(trace, flags) : undefined;
  await writeOutput(
    flags.json ? [stringifyJson({ ...counts, ...costFields, audit }, 2)] : tableOf(counts, cost, audit),
  );
}
