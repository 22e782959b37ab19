// Loaded with the code that compares, which all of these wait for.
import type { TemplateResult } from 'lit';
import { ChevronsUpDown } from 'lucide';
import type { ShownPiece } from '../../src/analysis/diff/abridge.ts';
import type { ShownPair } from '../../src/analysis/diff/describe.ts';
import type { Choice } from '../../src/analysis/diff/menus.ts';
import type { ShownChange, ShownChanges } from '../../src/analysis/diff/shown-changes.ts';
import type { Side, Step } from '../../src/analysis/diff/steps.ts';
import { plural } from '../../src/view/quantities.ts';
import type { DiffKit } from './diff-engine.ts';
import type { Row } from './list/row-list.ts';

const MAX_INDENT = 6;

function renderPiece({ html }: DiffKit, { type, text, isRemark }: ShownPiece): unknown {
  if (type === 'gap' || isRemark) return html`<span class="muted">${text}</span>`;
  if (type === 'removed') return html`<del>${text}</del>`;
  return type === 'added' ? html`<ins>${text}</ins>` : text;
}

function renderChange(kit: DiffKit, { caption, sides, isPartial }: ShownChange): TemplateResult {
  const { html, nothing } = kit;
  const side = (pieces: ShownPiece[], index: number): unknown =>
    pieces.length > 0
      ? html`<div class="words code ${index ? 'added' : 'removed'}" data-side=${index}>
          ${pieces.map((piece) => renderPiece(kit, piece))}
        </div>`
      : nothing;
  return html`<div class="change ${isPartial ? 'partial' : ''}">
    <div class="caption clip muted" title=${caption}>${caption}</div>
    ${sides.map(side)}
  </div>`;
}

export function renderChanges(kit: DiffKit, { changes, hasMore }: ShownChanges, open: () => void): TemplateResult {
  const { html, nothing } = kit;
  const onClick = (event: Event): void => {
    // The row that it is in must not take the click.
    event.preventDefault();
    // The button goes away, and would take the focus with it.
    (event.target as Element).closest<HTMLElement>('.list')?.focus({ preventScroll: true });
    open();
  };
  return html`${changes.map((change) => renderChange(kit, change))}${hasMore ? html`<button class="more" @click=${onClick}>Show more</button>` : nothing}`;
}

export function foldRow({ html, icon }: DiffKit, count: number): Row {
  return { classes: 'fold muted', content: html`${icon(ChevronsUpDown)}Show ${plural(count, 'equal step')}` };
}

export function pairRow(kit: DiffKit, { type, before, after }: ShownPair, changes: unknown): Row {
  const { html, nothing, cssVars, icon, markOf, summaryOf } = kit;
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

/** The menus for one side's run and attempt. */
export function renderPicker(
  { html, nothing, live }: DiffKit,
  letter: string,
  runs: Choice[],
  attempts: Choice[],
  onPick: (side: Side) => void,
): TemplateResult {
  const menu = (label: string, choices: Choice[]): unknown => {
    const onChange = ({ target }: Event): void => {
      const choice = choices[(target as HTMLSelectElement).selectedIndex];
      if (choice !== undefined) onPick(choice.side);
    };
    return choices.length === 0
      ? nothing
      : html`<select aria-label="${label} ${letter}" @change=${onChange}>
          ${choices.map(({ text, isPresent }) => html`<option .selected=${live(isPresent)}>${text}</option>`)}
        </select>`;
  };
  return html`<div class="picker">
    <b class="badge neutral">${letter}</b>${menu('Run', runs)}${menu('Attempt', attempts)}
  </div>`;
}
