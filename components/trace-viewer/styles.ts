import { css } from 'lit';
import { popoverStyles } from '../internal/popover.styles.ts';

export const viewerStyles = css`
  ${popoverStyles}
  :host {
    max-height: var(--trace-max-height, 54em);
  }
  :host([dropping])::after {
    content: 'Drop to open';
    position: absolute;
    inset: 6px;
    z-index: 10;
    display: grid;
    place-items: center;
    border: 2px dashed var(--_accent);
    border-radius: inherit;
    background: color-mix(in srgb, var(--_background) 88%, transparent);
    color: var(--_accent);
    font-size: 1.25em;
    font-weight: 600;
    pointer-events: none;
  }
  /* The header says as much. */
  p.notice.connection:is(.live, .ended) {
    display: none;
  }
  .footer {
    min-height: 2.2em;
    font-size: 0.86em;
  }
  .header {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr) auto;
    grid-auto-flow: column;
    align-items: center;
    column-gap: 0.6em;
    padding: 0.55em 0.8em 0.55em 1.1em;
    border-bottom: var(--_hairline);
  }
  .identity,
  .actions {
    display: flex;
    align-items: center;
    gap: 0.6em;
    min-width: 0;
  }
  .identity strong {
    font-size: 1.12em;
  }
  .header .facts {
    grid-area: 2 / 1;
    font-size: 0.92em;
  }
  .actions,
  .header .bar {
    grid-row: 1 / 3;
    justify-self: end;
  }
  .header .bar {
    width: 43em;
  }
  .risk {
    gap: 0.3em;
    color: var(--_tone);
    font-weight: 500;
  }
  @container (width < 560px) {
    .header {
      padding: 0.4em 0.5em 0.5em 1em;
    }
    .header .facts {
      grid-column: 1 / -1;
    }
    .actions {
      grid-row: 1;
      gap: 0;
    }
    .identity strong {
      display: -webkit-box;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 2;
      font-size: 1em;
      line-height: 1.25;
      overflow-wrap: anywhere;
      white-space: normal;
    }
    .actions > .outlined {
      padding-inline: 0.45em;
      border: 0;
    }
    .word {
      display: none;
    }
    .identity .badge {
      max-width: 2.3em;
      gap: 1em;
    }
  }
  .menu {
    position: absolute;
    inset: var(--top) auto auto var(--left);
    width: 19em;
    margin: 0;
    padding: 0.3em;
    translate: -100%;
  }
  .menu button {
    justify-content: start;
    gap: 0.6em;
    width: 100%;
    padding: 0.4em 0.6em;
    color: var(--_text);
  }
  .menu label {
    display: flex;
    align-items: center;
    gap: 0.6em;
    margin-bottom: 0.3em;
    min-height: var(--_target);
    padding: 0.4em 0.6em 0.6em;
    border-bottom: var(--_hairline);
    cursor: pointer;
  }
  .menu input {
    margin: 0;
    accent-color: var(--_accent);
  }
  .menu p,
  .menu .failure {
    display: block;
    margin: 0;
    padding: 0.4em 0.65em;
    font-size: 0.92em;
  }
  .menu p {
    margin-top: 0.3em;
    border-top: var(--_hairline);
    color: var(--_muted);
  }

  .bar {
    flex: none;
  }
  .bar + .panes,
  .panes + .bar {
    box-shadow: 0 -1px var(--_border);
    margin-top: 1px;
  }
  .panes {
    --_runs-background: var(--_surface);
    position: relative;
    display: flex;
    flex: 1 1 auto;
    height: var(--held, auto);
    min-height: 0;
  }
  /* The view sets the height, so that choosing a run or an event does not move the page. */
  .runs,
  .detail {
    flex: none;
    contain: size;
  }
  .runs {
    --trace-background: var(--_runs-background);
    width: var(--runs);
  }
  .runs.above {
    position: absolute;
    inset: 0;
    z-index: 4;
    width: auto;
  }
  .inspector {
    flex: 1 1 0;
    isolation: isolate;
  }
  /* Asks for room for the detail beside a short run, and gives it up where the viewer is held lower. */
  .panes:not(.stacked)::before {
    content: '';
    height: 30em;
  }
  .detail {
    width: var(--detail);
  }
  .stacked {
    flex-direction: column;
  }
  /* In a low viewer the view gives way first, but never wholly. */
  .stacked .inspector {
    flex: 1 10000 auto;
    min-height: 12em;
  }
  .stacked .detail {
    flex: 0 1 min(19em, 45vh);
    min-height: 0;
    max-height: calc(0.44 * (var(--trace-max-height, 54em) - 13em));
    width: auto;
    border-top: var(--_hairline);
  }
  .stacked .detail:not([hidden]) {
    z-index: 1;
    box-shadow: 0 -4px 12px rgb(0 0 0 / 0.07);
  }
  .drawer[aria-expanded='false'] {
    min-height: max(2.2em, var(--_target));
    border-top: var(--_hairline);
    border-radius: 0;
    background: var(--_surface);
    font-size: 0.92em;
  }
  /* Once open, it is a handle on the detail's edge, and takes no room from either pane. */
  .drawer[aria-expanded='true'] {
    position: relative;
    z-index: 2;
    align-self: center;
    width: 3.6em;
    height: 16px;
    min-height: 0;
    margin: -8px 0;
    border: var(--_hairline);
    border-radius: 8px;
    background: var(--_background) !important;
  }
  .drawer[aria-expanded='true']::after {
    content: '';
    position: absolute;
    inset: calc(50% - var(--_target) / 2) -0.5em;
  }
  @media print {
    .panes.panes {
      display: block;
    }
    .bar,
    .panes.panes::before,
    .panes > :not(.inspector) {
      display: none !important;
    }
  }
  .splitter {
    position: relative;
    z-index: 3;
    flex: none;
    border-left: var(--_hairline);
    cursor: col-resize;
    touch-action: none;
  }
  .splitter::after {
    content: '';
    position: absolute;
    inset: 0 calc(2px - var(--_target) / 4);
  }
  .splitter:is(:hover, :active, :focus-visible) {
    outline: 1px solid var(--_accent);
    outline-offset: 0;
    border-color: var(--_accent);
  }
`;
