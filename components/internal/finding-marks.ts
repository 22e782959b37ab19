import { html, nothing, type TemplateResult } from 'lit';
import { Flag } from 'lucide';
import type { RawFinding, Severity } from '../../src/analysis/findings/types.ts';
import { icon } from './icons.ts';
import type { Tone } from './marks.ts';

export const SEVERITY_TONES: Record<Severity, Tone> = { high: 'error', medium: 'warning', low: 'neutral' };

/** "destructive command" for `destructive_command`. */
export function ruleTitle(rule: string): string {
  return rule.replaceAll('_', ' ');
}

export function gravestOf(findings: readonly RawFinding[]): RawFinding | undefined {
  const first = (wanted: Severity): RawFinding | undefined => findings.find(({ severity }) => severity === wanted);
  return first('high') ?? first('medium') ?? findings[0];
}

/** Marks a row that findings are about, by the gravest of them. It holds no text of the trace. */
export function findingBadge(
  findings: readonly RawFinding[] = [],
  isIconOnly = false,
): TemplateResult | typeof nothing {
  const gravest = gravestOf(findings);
  if (gravest === undefined) return nothing;
  const rules = [...new Set([gravest, ...findings].map(({ rule }) => ruleTitle(rule)))];
  return html`<span class="badge finding ${SEVERITY_TONES[gravest.severity]}" title=${rules.join(', ')}
    >${icon(Flag)}<span class="spoken">Finding, ${gravest.severity}: </span
    ><span class=${isIconOnly ? 'spoken' : 'rule'}
      >${rules[0]}${rules.length > 1 ? ` +${rules.length - 1}` : ''}</span
    ></span
  >`;
}
