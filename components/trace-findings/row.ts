import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { ChevronLeft, ChevronRight, Info, OctagonAlert, TriangleAlert, type IconNode } from 'lucide';
import { describeCounts, MAX_SCORE, riskScore } from '../../src/analysis/findings/score.ts';
import type { RawFinding, Severity } from '../../src/analysis/findings/types.ts';
import { present } from '../../src/analysis/findings/wording.ts';
import type { Run } from '../../src/model/trace.ts';
import { clockOf } from '../../src/view/labels.ts';
import { formatInteger, plural } from '../../src/view/quantities.ts';
import { cssVars } from '../internal/css-vars.ts';
import { SEVERITY_TONES } from '../internal/finding-marks.ts';
import { icon, iconButton } from '../internal/icons.ts';
import type { Lens } from '../internal/lens.ts';
import type { Row } from '../internal/list/row-list.ts';

const MARKS: Record<Severity, readonly [word: string, shapes: IconNode]> = {
  high: ['High', OctagonAlert],
  medium: ['Medium', TriangleAlert],
  low: ['Low', Info],
};

/** Which of a finding's events is selected, and a way to the others. */
interface Stepper {
  place: number;
  step: (by: number) => void;
}

/** A click on these buttons is not also a click on their row. */
const keepFromRow = (event: Event): void => event.preventDefault();

function renderEvents(count: number, stepper: Stepper | undefined): unknown {
  if (count < 2) return nothing;
  if (stepper === undefined) return html`<span>${plural(count, 'event')}</span>`;
  const { place, step } = stepper;
  return html`<span class="stepper" @click=${keepFromRow}>
    ${iconButton('Previous event', ChevronLeft, () => step(-1))}<span
      >${formatInteger(place + 1)} of ${formatInteger(count)}</span
    >${iconButton('Next event', ChevronRight, () => step(1))}
  </span>`;
}

export function findingRow(raw: RawFinding, run: Run, lens: Lens, stepper: Stepper | undefined): Row {
  const { rule, severity, message, evidence, events } = present(raw, run, {
    text: (text) => lens.mask(text),
    event: (event) => lens.see(event),
  });
  const [word, shapes] = MARKS[severity];
  const first = run.events[events[0] ?? -1];
  const clock = first === undefined ? '' : clockOf(run, first);
  return {
    classes: SEVERITY_TONES[severity],
    content: html`<span class="severity toned">${icon(shapes)}${word}</span>
      <p class="message">${message}</p>
      ${evidence === '' ? nothing : html`<p class="evidence code">${evidence}</p>`}
      <p class="facts">
        <span class="code">${rule}</span
        >${clock === '' ? nothing : html`<span>${clock}</span>`}${renderEvents(events.length, stepper)}
      </p>`,
  };
}

/** A filter does not change the score. */
export function renderScore(shown: readonly RawFinding[], all: readonly RawFinding[]): unknown {
  return guard([shown, all], (): TemplateResult => {
    const score = riskScore(all);
    const counts =
      shown.length < all.length
        ? `${formatInteger(shown.length)} of ${plural(all.length, 'finding')}`
        : describeCounts(all);
    return html`<div part="score" class="score ${SEVERITY_TONES[all[0]?.severity ?? 'low']}">
      <span>Risk <b>${score}</b><span class="muted"> of ${MAX_SCORE}</span></span>
      <span class="meter" ${cssVars({ share: score / MAX_SCORE })}></span>
      <span class="counts muted">${counts}</span>
    </div>`;
  });
}
