import { css } from 'lit';

export const playerStyles = css`
  :host {
    --_side: top;
  }
  .bar > :first-child {
    border: var(--_hairline);
    color: var(--_text);
  }
  .bar > :first-child .icon {
    fill: currentColor;
  }
  .clock {
    flex: none;
    /* As wide as it will get, so that the track holds still under the pointer. */
    min-width: calc(var(--letters) * 0.82ch);
    margin-left: 0.5em;
    color: var(--_muted);
    font-size: 0.92em;
    text-align: right;
    white-space: nowrap;
  }
  .track {
    --_step: calc(100cqw / var(--steps));
    position: relative;
    flex: 1;
    height: max(2.15em, var(--_target));
    margin: 0 0.6em;
    container-type: inline-size;
    overflow-x: clip;
    border-radius: 2px;
    /* The line on which the bars stand. */
    background: linear-gradient(var(--_border) 0 0) 0 84% / 100% 1px no-repeat;
  }
  .track:has(:focus-visible) {
    outline: 2px solid var(--_accent);
    outline-offset: 1px;
  }
  .track svg {
    display: block;
    width: 100%;
    height: 100%;
    overflow: visible;
  }
  .track path {
    fill: var(--_tone);
    fill-opacity: 0.62;
  }
  .track .error {
    fill-opacity: 1;
  }
  .track .matched {
    fill: var(--_accent);
    fill-opacity: 1;
  }
  .track .found {
    stroke: var(--_warning);
    stroke-width: 4.5px;
    stroke-linecap: round;
    vector-effect: non-scaling-stroke;
  }
  .replaying .track::before {
    content: '';
    position: absolute;
    inset: 0 0 0 calc((100% - 2px) * var(--cursor) / var(--steps));
    border-left: 2px solid var(--_accent);
    background: color-mix(in srgb, var(--_background) 58%, transparent);
  }
  /* The thumb is one step wide and starts left of the track, so that a click on a bar plays that very step. */
  input {
    position: absolute;
    inset: 0 0 0 auto;
    width: calc(100% + var(--_step));
    height: 100%;
    margin: 0;
    appearance: none;
    opacity: 0;
    cursor: pointer;
    touch-action: pan-y;
  }
  input::-webkit-slider-thumb {
    width: var(--_step);
    height: 2em;
    appearance: none;
  }
  input::-moz-range-thumb {
    width: var(--_step);
    border: 0;
  }
  .bar > .speed {
    min-width: 3.2em;
  }
  .replaying > .leave {
    background: var(--_selected);
    color: var(--_accent);
  }
  .panel {
    width: min(27em, 100vw - 16px);
  }
  .panel .chip {
    padding: 0 0.6em;
  }
  @container (width < 640px) {
    .wordy {
      display: none;
    }
  }
  @container (width < 480px) {
    .clock,
    .speed .icon {
      display: none;
    }
    .bar {
      gap: 0;
    }
    .bar > .speed {
      min-width: max(2.4em, var(--_target) - 4px);
    }
    .track {
      margin: 0 0.3em;
    }
  }
`;
