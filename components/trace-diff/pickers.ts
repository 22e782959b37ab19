import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Side } from '../../src/analysis/diff/steps.ts';
import type { Run } from '../../src/model/trace.ts';
import { excerpt } from '../../src/view/labels.ts';
import type { DiffEngine } from '../internal/diff-engine.ts';

export interface PickerOptions {
  engine: DiffEngine;
  /** Each log's name and runs. */
  logs: [label: string, runs: readonly Run[]][];
  nameOf: (run: Run) => string;
  mask: (text: string) => string;
  onPick: (side: Side) => void;
}

type Choice = [text: string, side: Side, isPresent: boolean];

function renderMenu(label: string, choices: Choice[], onPick: PickerOptions['onPick']): TemplateResult {
  const onChange = ({ target }: Event): void => {
    const choice = choices[(target as HTMLSelectElement).selectedIndex];
    if (choice !== undefined) onPick(choice[1]);
  };
  return html`<select aria-label=${label} @change=${onChange}>
    ${choices.map(([text, , isPresent]) => html`<option .selected=${live(isPresent)}>${excerpt(text)}</option>`)}
  </select>`;
}

/** The menus for one side's run and attempt. */
export function renderPicker(
  letter: string,
  side: Side,
  { engine, logs, nameOf, mask, onPick }: PickerOptions,
): TemplateResult {
  const { run, attempt } = side;
  const runs = logs.flatMap(([log, all]) =>
    engine
      .menuOf(all, run)
      .map(([each, number]): Choice => [
        `${log}${all.length > 1 ? `${number}. ` : ''}${nameOf(each)}`,
        { run: each },
        each === run,
      ]),
  );
  const attempts = engine.menuOf(run.attempts, attempt).map(([each]): Choice => {
    const subject = each.inferred ? `: ${mask(each.subject)}` : '';
    return [`Attempt ${each.number}${subject}`, { run, attempt: each }, each === attempt];
  });
  return html`<div class="picker">
    <b class="badge neutral">${letter}</b>${renderMenu(`Run ${letter}`, runs, onPick)}
    ${attempts.length > 0 ? renderMenu(`Attempt ${letter}`, [['Whole run', { run }, !attempt], ...attempts], onPick) : nothing}
  </div>`;
}

/** A native file input cannot be made to look like the buttons beside it. */
export function pickFiles(onPicked: (files: File[]) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () => input.files?.length && onPicked([...input.files]));
  input.click();
}
