import { css } from 'lit';

export const detailStyles = css`
  .head {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr) auto;
    padding: 0 0.5em 0 1.1em;
    box-shadow: inset 0 -1px var(--_border);
  }
  .head .heading {
    display: flex;
    grid-column: 1 / -1;
    align-items: center;
    gap: 0.45em;
    min-height: 2.8em;
  }
  .heading strong {
    flex: 0 1 auto;
    font-size: 1.08em;
  }
  .heading button {
    margin-left: -0.45em;
  }
  .head .facts {
    grid-column: 1 / -1;
    margin-top: -0.4em;
    font-size: 0.92em;
  }
  .head .tabs {
    margin-left: -1.1em;
    background: none;
    box-shadow: none;
  }
  @container (width >= 340px) {
    .head .facts {
      grid-column: 1;
      align-self: center;
      padding-bottom: 0.55em;
    }
    .head .tabs {
      align-self: end;
      margin: -0.6em 0 0;
      padding-right: 0;
    }
  }
  #panel {
    flex: 1 1 auto;
    min-height: 0;
    overflow: hidden auto;
    position: relative;
  }
  .section {
    min-width: 0;
    padding: 0.55em 1.1em 1em;
    box-shadow: 0 -1px var(--_border);
  }
  .caption {
    display: flex;
    align-items: center;
    gap: 0.3em;
    min-height: 24px;
  }
  .caption > b {
    color: var(--_muted);
    font-size: 0.82em;
    letter-spacing: 0.04em;
    text-transform: uppercase;
  }
  .caption > button {
    /* A finger's larger target takes no more room. */
    margin: calc(12px - var(--_target) / 2);
    translate: 0.45em;
  }
  .section > .caption {
    margin-bottom: 0.15em;
  }
  .section.caption {
    padding-bottom: 0.55em;
  }
  .section.caption .muted {
    font-size: 0.92em;
  }
  .explanation {
    margin: 0 0 1px;
    padding: 0.65em 1.1em;
    background: color-mix(in srgb, var(--_tone) 7%, var(--_background));
    overflow-wrap: anywhere;
  }
  .explanation .rule {
    display: inline-block;
    color: var(--_tone);
  }
  .rule::first-letter {
    text-transform: uppercase;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.3em 1.2em;
    margin: 0;
    font-variant-numeric: tabular-nums;
  }
  dt {
    color: var(--_muted);
  }
  dd {
    margin: 0;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  .link {
    justify-content: start;
    width: calc(100% + 0.9em);
    margin: 0 -0.45em;
  }
  .link b {
    color: var(--_text);
    font-weight: 500;
  }
  @container (width < 680px) {
    .pair.failed {
      display: flex;
      flex-direction: column-reverse;
    }
  }
  @container (width >= 680px) {
    .pair:has(> :nth-child(2)) {
      display: grid;
      grid-template-columns: 1fr 1fr;
    }
    .pair > :first-child:not(:last-child) {
      border-right: var(--_hairline);
    }
  }
`;
