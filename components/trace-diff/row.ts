import { html, nothing, type TemplateResult } from 'lit';
import { ChevronsUpDown } from 'lucide';
import type { ShownPair } from '../../src/analysis/diff/describe.ts';
import type { Step } from '../../src/analysis/diff/steps.ts';
import { plural } from '../../src/view/quantities.ts';
import type { DiffEngine } from '../internal/diff-engine.ts';
import { cssVars } from '../internal/css-vars.ts';
import { icon } from '../internal/icons.ts';
import type { Row } from '../internal/list/row-list.ts';
import { markOf } from '../internal/marks.ts';

const MAX_INDENT = 6;

export function foldRow(count: number): Row {
  return { classes: 'fold muted', content: html`${icon(ChevronsUpDown)}Show ${plural(count, 'equal step')}` };
}

export function pairRow({ summaryOf }: DiffEngine, { type, before, after }: ShownPair, changes: unknown): Row {
  const renderStep = (step: Step | undefined, side: number): TemplateResult => {
    if (step === undefined) return html`<div class="step none"></div>`;
    const { title, label, outcome, isError } = summaryOf(step);
    const { shapes, tone } = markOf(isError ? (step.result ?? step.event) : step.event);
    return html`<div class="step" data-side=${side} ${cssVars({ depth: Math.min(MAX_INDENT, step.depth) })}>
      <span class="toned ${tone}">${icon(shapes)}</span
      ><span class="clip" title=${label}
        ><b>${title}</b> <span class="muted">${label}${outcome ? ` → ${outcome}` : nothing}</span></span
      >
    </div>`;
  };
  return {
    classes: type,
    content: html`<span class="spoken">${type}: </span>
      <div class="steps">${[before, after].map(renderStep)}</div>
      ${changes}`,
  };
}
