import { css } from 'lit';

export const transcriptStyles = css`
  .list {
    /* An estimate, until a row is measured. */
    --_row-height: round(7em, 1px);
    --_level: 1.3em;
    /* Centres the column where the element is wider than is good to read. */
    --_margin: max(1.1em, 50cqi - 35em);
  }
  .list .row:hover:not(.selected) {
    --_row-background: var(--_background);
  }
  .list .row:not([aria-disabled]) {
    height: auto;
    padding: 0.35em var(--_margin) 0.35em calc(var(--_margin) + var(--indent) * var(--_level));
    /* A rail for each level of nesting. */
    background-image: repeating-linear-gradient(90deg, var(--_border) 0 2px, transparent 0 var(--_level));
    background-position: calc(var(--_margin) + 0.3em) 0;
    background-size: calc(var(--indent) * var(--_level)) 100%;
    background-repeat: no-repeat;
    cursor: auto;
  }
  .list .row[aria-posinset='1'] {
    padding-top: 0.8em;
  }
  .count {
    padding-left: 0.7em;
  }
  .byline,
  .title {
    display: flex;
    align-items: center;
    gap: 0.5em;
  }

  .speech {
    padding: 0.35em 0.8em;
  }
  .byline {
    margin-bottom: 0.15em;
  }
  .asks {
    padding-block: 0.55em 0.6em;
    border-radius: 7px;
    background: var(--_surface);
    box-shadow: inset 0 0 0 1px var(--_border);
  }

  .fold {
    justify-content: start;
    gap: 0.45em;
    width: 100%;
    min-width: 0;
  }
  .fold[aria-expanded='true'] > .icon {
    rotate: 90deg;
  }
  .aside .fold {
    padding-inline: 0.8em;
  }
  .aside .fold > .icon {
    order: 1;
    margin-left: auto;
  }
  .aside b {
    flex: none;
    margin-right: 0.1em;
    font-weight: 500;
  }
  .aside.neutral b {
    color: var(--_text);
  }
  .unfolded {
    margin: 0.2em 0.8em 0.3em 1.3em;
    padding-left: 1em;
    border-left: var(--_hairline);
    color: var(--_muted);
  }
  .unfolded .block {
    padding-inline: 0;
    border: 0;
  }

  .card {
    overflow: hidden;
    border: var(--_hairline);
    border-radius: 7px;
    background: var(--_background);
  }
  .title {
    padding: 0.35em 0.75em;
    background: var(--_surface);
  }
  .title b {
    flex: 0 1 auto;
  }
  .title .code {
    flex: 1 1 0;
    padding-top: 0.15em;
  }
  .block {
    padding: 0.5em 0.75em;
    border-top: var(--_hairline);
  }
  .block.flush {
    padding: 0;
  }
  .block.outcome {
    color: var(--_muted);
  }
  .block.failure {
    background: color-mix(in srgb, var(--_error) 4%, var(--_background));
  }
  .block button.more {
    margin-block: 0.1em -0.2em;
    font-size: 0.92em;
  }
  .flush button.more {
    margin: 0.2em 0.35em;
  }
  .card > .fold {
    padding: 0.3em 0.75em;
    border-top: var(--_hairline);
    border-radius: 0;
    font-size: 0.92em;
  }
  /* The title may be all that shows of a call's arguments, so here it gets lines of its own. */
  @container (width < 560px) {
    .title {
      flex-wrap: wrap;
      row-gap: 0;
    }
    .title b {
      flex: 1 1 0;
    }
    .title .code {
      flex-basis: 100%;
      order: 1;
      max-height: calc(3lh + 0.15em);
      overflow-wrap: anywhere;
      white-space: normal;
    }
    .title .code:empty {
      display: none;
    }
  }
  @container (width < 480px) {
    .list {
      --_level: 0.7em;
    }
    .list .row:not([aria-disabled]) {
      padding-inline: calc(0.5em + var(--indent) * var(--_level)) 0.5em;
      background-position: 0.6em 0;
    }
  }
`;
