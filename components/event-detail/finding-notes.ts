import { html } from 'lit';
import type { RawFinding } from '../../src/analysis/findings/types.ts';
import { ruleTitle, SEVERITY_TONES } from '../internal/finding-marks.ts';
import type { Lens } from '../internal/lens.ts';

const LISTED = 5;
/** The explanation of a failure says the same. */
const TOLD_ANYWAY = ['retries_exhausted', 'unrecovered_error'];

/** What the rules say of the selected event. */
export function findingNotes(findings: readonly RawFinding[], lens: Lens): unknown {
  return [...new Set(findings)]
    .filter(({ rule }) => !TOLD_ANYWAY.includes(rule))
    .slice(0, LISTED)
    .map(
      ({ rule, severity, message }) =>
        html`<p part="section" class="explanation ${SEVERITY_TONES[severity]}">
          <b class="rule">${ruleTitle(rule)}, ${severity}.</b> ${lens.mask(message)}
        </p>`,
    );
}
