import { css, html, nothing, type TemplateResult } from 'lit';
import type { ShownPiece } from '../../src/analysis/diff/abridge.ts';
import type { ShownChange, ShownChanges } from '../../src/analysis/diff/shown-changes.ts';

function renderPiece({ type, text, isRemark }: ShownPiece): unknown {
  if (type === 'gap' || isRemark) return html`<span class="muted">${text}</span>`;
  if (type === 'removed') return html`<del>${text}</del>`;
  return type === 'added' ? html`<ins>${text}</ins>` : text;
}

function renderChange({ caption, sides, isPartial }: ShownChange): TemplateResult {
  const side = (pieces: ShownPiece[], index: number): unknown =>
    pieces.length > 0
      ? html`<div class="words code ${index ? 'added' : 'removed'}" data-side=${index}>${pieces.map(renderPiece)}</div>`
      : nothing;
  return html`<div class="change ${isPartial ? 'partial' : ''}">
    <div class="caption clip muted" title=${caption}>${caption}</div>
    ${sides.map(side)}
  </div>`;
}

export function renderChanges({ changes, hasMore }: ShownChanges, open: () => void): TemplateResult {
  const onClick = (event: Event): void => {
    // The row that it is in must not take the click.
    event.preventDefault();
    // The button goes away, and would take the focus with it.
    (event.target as Element).closest<HTMLElement>('.list')?.focus({ preventScroll: true });
    open();
  };
  return html`${changes.map(renderChange)}${hasMore ? html`<button class="more" @click=${onClick}>Show more</button>` : nothing}`;
}

export const changeStyles = css`
  .removed {
    --_tone: var(--_error);
    --_sign: '−';
  }
  .added {
    --_tone: var(--_success);
    --_sign: '+';
  }
  .change {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1px 0.8em;
    padding-bottom: 0.45em;
  }
  .caption {
    grid-column: 1 / -1;
    font-size: 0.88em;
  }
  .change .words {
    position: relative;
    padding: 0.15em 0.5em 0.15em 1.7em;
    border-radius: 4px;
    background: color-mix(in srgb, var(--_tone) 8%, var(--_background));
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    tab-size: 2;
  }
  .change .words::before {
    content: var(--_sign);
    position: absolute;
    left: 0.55em;
    color: var(--_tone);
  }
  del,
  ins {
    text-decoration: none;
  }
  .partial :is(del, ins) {
    border-radius: 2px;
    background: color-mix(in srgb, var(--_tone) 24%, var(--_background));
    font-weight: 600;
  }
  .more {
    margin: -0.2em 0 0.3em -0.45em;
    color: var(--_accent);
  }
`;
