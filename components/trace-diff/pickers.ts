import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { FolderOpen } from 'lucide';
import type { Choice } from '../../src/analysis/diff/menus.ts';
import type { Side } from '../../src/analysis/diff/steps.ts';
import { icon } from '../internal/icons.ts';

/** The menus for one side's run and attempt. */
export function renderPicker(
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

/** A file input cannot be made to look like the buttons beside it, so a button opens a hidden one. */
export function renderFileButton(isOffer: boolean, onPicked: (files: File[]) => void): TemplateResult {
  const label = 'Compare with a file';
  const open = ({ currentTarget }: Event): void =>
    ((currentTarget as Element).nextElementSibling as HTMLElement).click();
  const onChange = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (input.files?.length) onPicked([...input.files]);
    // The same file may be picked again once it has changed.
    input.value = '';
  };
  return html`<button class=${isOffer ? 'outlined' : ''} aria-label=${label} title=${label} @click=${open}>
      ${icon(FolderOpen)}${isOffer ? label : nothing}
    </button>
    <input type="file" multiple hidden @change=${onChange} />`;
}
