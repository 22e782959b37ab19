import { html, nothing, type TemplateResult } from 'lit';
import { FolderOpen } from 'lucide';
import { icon } from '../internal/icons.ts';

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
