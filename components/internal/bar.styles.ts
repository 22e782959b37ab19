import { css } from 'lit';
import { popoverStyles } from './popover.styles.ts';

/** For an element that is one line of controls, with a panel of chips behind one of its buttons. */
export const barStyles = css`
  ${popoverStyles}
  :host {
    flex: none;
  }
  .bar {
    display: flex;
    align-items: center;
    gap: 0.15em;
    padding: 0.3em 0.5em;
    font-variant-numeric: tabular-nums;
  }
  .bar > button {
    min-width: max(2em, var(--_target) - 4px);
    min-height: max(2em, var(--_target));
  }
  .state {
    flex-flow: row wrap;
    gap: 0 0.6em;
    padding: 0.55em 1em;
  }
  .state + .notice.load {
    margin: 0;
    padding-block: 0 0.55em;
  }
  .state > .icon {
    width: 1.2em;
    height: 1.2em;
    margin: 0;
  }
  .chip {
    max-width: 100%;
    min-height: max(24px, var(--_target) - 6px);
    padding: 0 0.75em;
    border: var(--_hairline);
    border-radius: 2em;
    font-size: 0.92em;
  }
  .bar [aria-pressed='true'],
  .bar button[aria-pressed='true']:hover:enabled {
    border-color: var(--_accent);
    background: var(--_selected);
    color: var(--_accent);
    font-weight: 600;
  }
  .panel {
    width: min(24em, 100vw - 16px);
    max-height: 70vh;
    padding: 0.3em 0.9em 0.9em;
  }
  /* Elsewhere it opens in the middle of the window. */
  @supports (position-area: bottom) {
    .panel {
      inset: auto;
      margin: 6px;
      position-area: var(--_side) span-left;
      position-try-fallbacks:
        flip-block,
        flip-inline,
        flip-block flip-inline,
        var(--_side) span-all;
    }
  }
  .panel [role='group'] {
    display: flex;
    flex-wrap: wrap;
    gap: 0.35em;
  }
  .panel .heading {
    width: 100%;
    margin-top: 0.7em;
    color: var(--_muted);
    font-size: 0.86em;
    font-weight: 600;
  }
  @media print {
    :host {
      display: none;
    }
  }
`;
