import { css } from 'lit';
import { selectStyles } from '../internal/select.styles.ts';

export const runListStyles = css`
  ${selectStyles}
  .head {
    display: flex;
    flex: none;
    align-items: center;
    height: max(2.8em, var(--_target));
    padding: 0 0.4em 0 1em;
    border-bottom: var(--_hairline);
    background: var(--_surface);
  }
  .head b {
    margin-right: 0.5em;
    font-weight: 500;
  }
  .head select {
    height: max(24px, var(--_target) - 4px);
    padding: 0 0.4em;
    border: 0;
    background: var(--_surface);
    color: var(--_muted);
    field-sizing: content;
  }
  .head select:hover {
    color: var(--_text);
  }
  .list {
    margin-bottom: -1px;
  }
  .row {
    display: grid;
    align-content: center;
    align-items: center;
    column-gap: 0.6em;
    padding: 0 1em;
    border-bottom: var(--_hairline);
  }
  .status,
  .name,
  .tick {
    display: flex;
    align-items: center;
    gap: 0.4em;
    min-width: 0;
  }
  .status {
    justify-content: end;
  }
  .tick {
    position: absolute;
    inset: 0 auto 0 0;
    justify-content: center;
    width: max(2.6em, var(--_target));
  }
  .tick .icon {
    padding: 1px;
    border: 1px solid color-mix(in srgb, var(--_muted) 70%, transparent);
    border-radius: 3px;
    color: transparent;
    stroke-width: 4;
  }
  [aria-checked='true'] .tick .icon {
    border-color: var(--_accent);
    background: var(--_accent);
    color: var(--_background);
  }
  @media (forced-colors: active) {
    [aria-checked='false'] .tick path {
      display: none;
    }
  }
  .comparison {
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: 21em;
    border-top: var(--_hairline);
    font-variant-numeric: tabular-nums;
  }
  .comparison .toolbar {
    padding-left: 1.09em;
  }
  .scroller {
    overflow: auto;
  }
  table {
    width: 100%;
    padding-bottom: 0.4em;
    border-spacing: 0;
    font-size: 0.92em;
    white-space: nowrap;
  }
  th,
  td {
    padding: 0.2em 1.09em 0.2em 0;
    font-weight: inherit;
    text-align: left;
  }
  thead .clip {
    min-width: 4em;
    max-width: 0;
    padding-top: 0.5em;
    font-weight: 600;
  }
  tr > :first-child {
    position: sticky;
    left: 0;
    width: 0;
    padding-left: 1.09em;
    background: var(--_background);
    color: var(--_muted);
  }

  .compact {
    --_row-height: round(4.1em, 1px);
  }
  .compact .row {
    grid-template-columns: auto minmax(0, 1fr);
  }
  .compact [aria-checked] {
    padding-right: 2.6em;
  }
  .compact .tick {
    inset: 0 0 0 auto;
  }
  .compact .name {
    font-weight: 500;
  }
  .compact .facts {
    grid-column: 2;
    height: 1lh;
    font-size: 0.92em;
  }

  .table {
    --_row-height: round(max(2.8em, var(--_target)), 1px);
  }
  .columns,
  .table .row {
    display: grid;
    grid-template-columns: var(--_lead, 1.1em) var(--columns);
    column-gap: 0.6em;
    /* Measured from the element, so that a scrollbar does not move the columns away from their heads. */
    padding: 0 calc(100% - 100cqi + 1.3em) 0 1em;
  }
  :has(~ .table [aria-checked]),
  .table [aria-checked] {
    --_lead: 2.7em;
  }
  .table .name {
    margin-right: 0.8em;
  }
  .columns button {
    justify-self: start;
    gap: 0.2em;
    margin: 0 -0.45em;
    font-weight: 500;
  }
  .number {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  .columns .number {
    flex-direction: row-reverse;
    justify-self: end;
  }
`;
