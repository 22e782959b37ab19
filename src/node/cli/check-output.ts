import { styleText } from 'node:util';
import { groupsOf } from '../../analysis/findings/grouping.ts';
import { describeCounts, MAX_SCORE, riskScore } from '../../analysis/findings/score.ts';
import type { Finding, FindingRule } from '../../analysis/findings/types.ts';
import type { Run, Trace } from '../../model/trace.ts';
import type { Redactor } from '../../redact/redactor.ts';
import { oneLine } from '../../view/plain-text.ts';
import { formatInteger } from '../../view/quantities.ts';

type Style = 'red' | 'yellow' | 'cyan' | 'dim' | 'bold';

const COLOURS = { high: 'red', medium: 'yellow', low: 'cyan' } as const;
const SEVERITY_WIDTH = 'medium  '.length;
const INDENT = ' '.repeat(SEVERITY_WIDTH);
const LISTED_EVENTS = 4;

export function ruleLines(rules: readonly FindingRule[]): string[] {
  const width = Math.max(...rules.map(({ name }) => name.length));
  return rules.map(({ name, severity, description = '' }) =>
    `${name.padEnd(width)}  ${severity.padEnd(SEVERITY_WIDTH)}${description}`.trimEnd(),
  );
}

function placeOf({ events }: Finding): string {
  if (events.length === 0) return '';
  // From 1, as --range and the viewer count.
  const numbers = events.slice(0, LISTED_EVENTS).map((key) => key + 1);
  const rest = events.length > LISTED_EVENTS ? ` and ${formatInteger(events.length - LISTED_EVENTS)} more` : '';
  return ` · ${events.length === 1 ? 'event' : 'events'} ${numbers.join(', ')}${rest}`;
}

/** Findings for a terminal, under the name of their run if there are several. */
export function* findingLines(
  findings: readonly Finding[],
  { runs }: Trace,
  redactor: Redactor | undefined,
  isColoured: boolean,
): Generator<string> {
  const paint = (style: Style, text: string): string =>
    isColoured ? styleText(style, text, { validateStream: false }) : text;
  const nameOf = (run: Run): string => oneLine(redactor?.nameOf(run) ?? run.name);
  const runsById = new Map(runs.map((run) => [redactor?.text(run.id) ?? run.id, run]));
  for (const ofRun of groupsOf(findings, ({ run }) => run)) {
    const run = runsById.get(ofRun[0].run);
    if (runs.length > 1 && run !== undefined) yield `${paint('bold', nameOf(run))}\n`;
    for (const finding of ofRun) {
      const { severity, message, evidence, rule } = finding;
      yield paint(COLOURS[severity], severity.padEnd(SEVERITY_WIDTH)) + message;
      if (evidence !== '') yield INDENT + evidence;
      yield `${INDENT}${paint('dim', rule + placeOf(finding))}\n`;
    }
  }
  yield paint('bold', `${describeCounts(findings)}. Risk score ${riskScore(findings)} of ${MAX_SCORE}.`);
}
