import { html, type TemplateResult } from 'lit';
import type { DiffLine } from '../../../src/view/edits.ts';
import type { NumberedLine } from '../../../src/view/files/file-diff.ts';
import { plainText, shorten } from '../../../src/view/plain-text.ts';

const SIGNS = { added: '+ ', removed: '- ', same: '  ', heading: '' };
const MAX_LINE_LENGTH = 2000;

function textOf({ type, text }: DiffLine): string {
  return SIGNS[type] + plainText(shorten(text, MAX_LINE_LENGTH)).trimEnd();
}

export function renderDiff(lines: readonly DiffLine[]): TemplateResult {
  return html`<div class="diff code">
    ${lines.map((line) => html`<div class="line ${line.type}">${textOf(line)}</div>`)}
  </div>`;
}

/** Always one line high. Its numbers are attributes for a style to show, so that they are not copied with the text. */
export function renderNumberedLine(line: NumberedLine, digits: number): TemplateResult {
  const numbers = [line.before, line.after].map((number) => String(number ?? '').padStart(digits)).join(' ');
  const text = textOf(line).replaceAll('\n', ' ');
  return html`<div class="line ${line.type}" data-numbers=${digits > 0 ? `${numbers}  ` : ''}>${text}</div>`;
}
