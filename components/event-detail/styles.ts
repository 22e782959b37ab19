import { css } from 'lit';

export const detailStyles = css`
  .head {
    flex: none;
    padding: 0.75em 0.6em 0.1em 1.1em;
  }
  .heading {
    display: flex;
    align-items: center;
    gap: 0.45em;
  }
  .heading strong {
    flex: 0 1 auto;
    font-size: 1.08em;
    font-weight: 600;
  }
  .heading button {
    margin-left: -0.45em;
  }
  .head .facts {
    overflow: hidden;
    font-size: 0.92em;
  }
  .mark {
    display: flex;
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
    font-weight: 600;
    letter-spacing: 0.04em;
    text-transform: uppercase;
  }
  .caption > button {
    margin-right: -0.45em;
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
    font-weight: 600;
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
