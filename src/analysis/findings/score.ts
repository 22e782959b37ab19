import { formatInteger, plural } from '../../view/quantities.ts';
import type { Finding, Severity } from './types.ts';

/** The gravest first. */
export const SEVERITIES: readonly Severity[] = ['high', 'medium', 'low'];

const POINTS: Record<Severity, number> = { high: 40, medium: 25, low: 10 };
export const MAX_SCORE = 100;

type Graded = Pick<Finding, 'severity'>;

/** From 0 to 100: 40 for each high finding, 25 for each medium one and 10 for each low one. */
export function riskScore(findings: readonly Graded[]): number {
  const points = findings.reduce((total, { severity }) => total + POINTS[severity], 0);
  return Math.min(MAX_SCORE, points);
}

export const isAtLeast = (severity: Severity, least: Severity): boolean => POINTS[severity] >= POINTS[least];

export const bySeverity = (left: Graded, right: Graded): number => POINTS[right.severity] - POINTS[left.severity];

/** "3 findings: 1 high, 2 low". */
export function describeCounts(findings: readonly Graded[]): string {
  const counts = SEVERITIES.flatMap((wanted) => {
    const { length } = findings.filter(({ severity }) => severity === wanted);
    return length > 0 ? [`${formatInteger(length)} ${wanted}`] : [];
  });
  return findings.length === 0 ? 'No findings' : `${plural(findings.length, 'finding')}: ${counts.join(', ')}`;
}
