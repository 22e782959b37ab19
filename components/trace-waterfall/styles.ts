import { css } from 'lit';

export const waterfallStyles = css`
  .chart {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    min-height: 0;
    user-select: none;
  }
  @media print {
    .list .row > * {
      /* A PDF writer is slow over gradients. */
      background: none;
    }
    .chart {
      display: block;
    }
  }
  .list {
    --_row-height: round(max(2.15em, var(--_target) - 4px), 1px);
  }
  .head,
  .row {
    display: flex;
    align-items: center;
  }
  .head {
    position: sticky;
    top: 0;
    z-index: 2;
    height: round(2.1em, 1px);
    border-bottom: var(--_hairline);
    background: var(--_background);
    box-shadow: 0 -1px var(--_background);
    color: var(--_muted);
  }
  .name {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.35em;
    width: calc(var(--name) + 12px);
    height: 100%;
    padding: 0 10px 0 calc(4px + var(--indent) * 14px);
    overflow: hidden;
    /* A guide for each level above the row. */
    background: repeating-linear-gradient(90deg, var(--_border) 0 1px, transparent 0 14px) 13px 0 /
      calc(var(--indent) * 14px) 100% no-repeat;
  }
  .head .name {
    padding-left: 1.1em;
    font-size: 0.92em;
  }
  .name b {
    margin-right: 0.2em;
    color: var(--_text);
    font-weight: 450;
  }
  .row.error .name b {
    color: var(--_error);
  }
  .twist {
    position: relative;
    justify-content: center;
    width: 19px;
    height: 100%;
    margin-right: -0.3em;
    color: var(--_muted);
  }
  [aria-expanded] .twist::after {
    content: '';
    position: absolute;
    inset: 0 calc(50% - var(--_target) / 2);
  }
  [aria-expanded='true'] .twist .icon {
    rotate: 90deg;
  }
  .result {
    flex: none;
    max-width: 45%;
    font-family: var(--_mono);
    font-size: 0.92em;
  }
  .depth {
    font-size: 0.8em;
  }
  .ruler,
  .track {
    position: relative;
    flex: none;
    width: var(--track);
    height: 100%;
    background: linear-gradient(90deg, var(--_border) 1px, transparent 0) var(--tick) 0 / var(--step) 100%;
    touch-action: pan-y;
  }
  .ruler {
    cursor: col-resize;
  }
  .track {
    overflow: clip;
    overflow-clip-margin: 4px;
  }
  .zoomed .track {
    overflow-clip-margin: 0px;
    cursor: grab;
  }
  .tick {
    position: absolute;
    top: 50%;
    left: calc(var(--at) + 5px);
    translate: 0 -50%;
    font-size: 0.85em;
    white-space: nowrap;
  }
  .brush,
  .bar {
    position: absolute;
    left: var(--start);
    width: var(--length);
    forced-color-adjust: none;
  }
  .brush {
    height: 100%;
    border-inline: 1px solid var(--_accent);
    background: color-mix(in srgb, var(--_accent) 20%, transparent);
  }
  .bar {
    top: calc(50% - 5px);
    min-width: 2px;
    height: 10px;
    border-radius: 2.5px;
    background: var(--_tone);
  }
  .parent .bar {
    background: color-mix(in srgb, var(--_tone) 55%, var(--_background));
  }
  .unfinished .bar:not(.moment) {
    background: repeating-linear-gradient(120deg, var(--_tone) 0 2px, transparent 0 5px);
  }
  .bar.moment {
    top: calc(50% - 3px);
    width: 6px;
    height: 6px;
    margin-left: -3px;
    border-radius: 1px;
    rotate: 45deg;
  }
  .shows-critical .row:not(.critical) .bar {
    opacity: 0.22;
    scale: 1 0.5;
  }
  .critical .name b {
    font-weight: 650;
  }
  .figure {
    display: none;
    width: 70px;
    text-align: right;
  }
  .row .duration {
    color: var(--_text);
  }
  .with-duration .duration,
  .with-self .self,
  .with-tokens .tokens {
    display: block;
  }
  /* Each bar runs under its name, so that both have the whole width. */
  @container (width < 480px) {
    .list {
      --_row-height: round(max(2.75em, var(--_target)), 1px);
    }
    .head > :not(.ruler) {
      display: none !important;
    }
    .ruler {
      margin-left: 12px;
    }
    .row {
      padding-bottom: 8px;
    }
    .name {
      background: none;
    }
    .result {
      max-width: 35%;
    }
    .twist {
      z-index: 1;
    }
    .track {
      position: absolute;
      inset: 0 auto 0 12px;
      background: linear-gradient(var(--_border) 0 0) 0 calc(100% - 6px) / 100% 1px no-repeat;
    }
    .bar {
      top: calc(100% - 9px);
      height: 5px;
    }
    .bar.moment {
      top: calc(100% - 9.5px);
    }
  }
`;
