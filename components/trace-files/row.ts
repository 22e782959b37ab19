import { html, nothing, type TemplateResult } from 'lit';
import type { RawFinding } from '../../src/analysis/findings/types.ts';
import type { FileEntry } from '../../src/view/files/file-list.ts';
import { oneLine } from '../../src/view/plain-text.ts';
import { formatInteger } from '../../src/view/quantities.ts';
import { findingBadge } from '../internal/finding-marks.ts';
import type { Lens } from '../internal/lens.ts';
import type { Row } from '../internal/list/row-list.ts';
import { badge, type Tone } from '../internal/marks.ts';
import { textMask } from '../internal/text-mask.ts';

const TONES: Record<FileEntry['status'], Tone> = {
  added: 'success',
  modified: 'warning',
  deleted: 'error',
  renamed: 'running',
  temporary: 'neutral',
};

export function renderCounts({ added, removed }: Pick<FileEntry, 'added' | 'removed'>): TemplateResult {
  const count = (tone: Tone, sign: string, lines: number): unknown =>
    lines > 0 ? html`<span class="toned ${tone}">${` ${sign}${formatInteger(lines)}`}</span>` : nothing;
  return html`<span class="counts">${count('success', '+', added)}${count('error', '−', removed)}</span>`;
}

export function renderTitle({ path, oldPath, status }: FileEntry, lens: Lens): TemplateResult {
  const title = oneLine(textMask(lens)(oldPath === undefined ? path : `${oldPath} → ${path}`));
  return html`<span class="clip code" title=${title}>${title}</span>${badge(TONES[status], status)}`;
}

export function fileRow(file: FileEntry, lens: Lens, findings: readonly RawFinding[]): Row {
  const { status, withheld } = file;
  const path = oneLine(textMask(lens)(file.path));
  const cut = path.lastIndexOf('/');
  return {
    content: html`<span class="status code toned ${TONES[status]}" role="img" aria-label=${status} title=${status}
        >${status.charAt(0).toUpperCase()}</span
      >
      <span class="clip" title=${path}>${path.slice(cut + 1)}</span>
      <span class="clip grow muted">${path.slice(0, Math.max(0, cut))}</span>
      ${findingBadge(findings, true)}${withheld ? badge('neutral', withheld) : renderCounts(file)}`,
  };
}
