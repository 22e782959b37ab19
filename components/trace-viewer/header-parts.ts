import { html, nothing, type TemplateResult } from 'lit';
import { Flag } from 'lucide';
import { describeCounts, riskScore } from '../../src/analysis/findings/score.ts';
import { runTitle } from '../../src/view/labels.ts';
import { runFacts } from '../../src/view/run-facts.ts';
import { gravestOf, SEVERITY_TONES } from '../internal/finding-marks.ts';
import type { RunFindings } from '../internal/findings-controller.ts';
import { icon } from '../internal/icons.ts';
import type { Lens } from '../internal/lens.ts';
import type { TraceLoader } from '../internal/loader.ts';
import { factLine } from '../internal/marks.ts';
import { statusBadge } from '../internal/status-marks.ts';
import { connectionBadge } from '../internal/states.ts';

/** The run's name, status and figures. An estimated cost is the whole run's, so a replay leaves it out. */
export function renderIdentity(
  { run, isReplaying }: Lens,
  loader: TraceLoader,
  cost: string | undefined,
): TemplateResult {
  const name = runTitle(run);
  return html`<div class="identity">
      <strong class="clip" title=${name}>${name}</strong>${statusBadge(run)}${connectionBadge(loader)}
    </div>
    ${factLine(runFacts(run, isReplaying ? undefined : cost, isReplaying))}`;
}

/** The risk score, as a button that opens the findings. */
export function renderRisk(lens: Lens, findings: RunFindings | undefined, open: () => void): unknown {
  const list = lens.soFar(findings)?.list ?? [];
  const gravest = gravestOf(list);
  if (gravest === undefined) return nothing;
  const score = riskScore(list);
  return html`<button
    class="risk ${SEVERITY_TONES[gravest.severity]}"
    aria-label="Risk ${score}"
    title=${describeCounts(list)}
    @click=${open}
  >
    ${icon(Flag)}<span class="word">Risk</span> ${score}
  </button>`;
}
