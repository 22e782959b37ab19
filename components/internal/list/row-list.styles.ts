import { css } from 'lit';

/** The element sets `--_row-height` on `.list`. */
export const rowListStyles = css`
  .list {
    position: relative;
    flex: 1 1 auto;
    min-height: 0;
    overflow: hidden auto;
    overflow-anchor: none;
  }
  /* Tall rows take a lighter tint, on which their own colours still show. */
  .list[role='list'] {
    --_selected: color-mix(in srgb, var(--_accent) 6%, var(--_background));
  }
  .rows {
    line-height: var(--_row-height);
  }
  .rows.virtual {
    overflow: clip;
  }
  .row {
    --_row-background: var(--_background);
    position: relative;
    width: 100%;
    height: var(--_row-height);
    background-color: var(--_row-background);
    line-height: 1.5;
    cursor: default;
  }
  .row:not([aria-disabled]) {
    cursor: pointer;
  }
  .row:not([aria-disabled]):hover {
    --_row-background: var(--_surface);
  }
  .row.in-range:not([aria-disabled]),
  .row.selected:not([aria-disabled]) {
    --_row-background: var(--_selected);
    box-shadow: inset 2px 0 var(--_accent);
  }
  /* A badge's tint is close to the selection's. */
  .selected .badge {
    box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--_tone) 25%, transparent);
  }
  .list:focus-visible:has(.selected) {
    outline: none;
  }
  .list:focus-visible .selected {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .latest {
    z-index: 3;
    display: none;
    align-self: center;
    height: 2.2em;
    margin: -3em 0 0.8em;
    background: var(--_background);
    box-shadow: 0 2px 8px rgb(0 0 0 / 0.18);
  }
  .latest.latest:hover:enabled:not([aria-disabled]) {
    background: var(--_surface);
  }
  [data-away] + .latest {
    display: flex;
  }
  @media print {
    .list.list {
      display: block;
      overflow: visible;
    }
    .row {
      break-inside: avoid;
    }
  }
  @media (forced-colors: active) {
    .row.selected {
      outline: 2px solid Highlight;
      outline-offset: -2px;
    }
  }
`;
