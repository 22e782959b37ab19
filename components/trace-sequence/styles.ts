import { css } from 'lit';

export const sequenceStyles = css`
  .list {
    --_row-height: round(2.8em, 1px);
    --_arrow-top: calc(100% - 0.62em);
    --_lifelines: linear-gradient(90deg, var(--_border) 1px, transparent 0);
    display: flex;
    flex-direction: column;
  }
  .head,
  .rows {
    flex: none;
  }
  /* The lifelines go on below the last row. */
  .list::after {
    content: '';
    position: relative;
    flex: 1 0 0.6em;
  }
  .list::after,
  .row::after {
    width: calc((var(--lanes) - 1) * var(--lane) + 1px);
    margin-left: var(--first);
    background: var(--_lifelines) 0 0 / var(--lane) 100%;
  }
  .row::after {
    content: '';
    position: absolute;
    inset: 0 auto 0 0;
  }

  .head {
    position: sticky;
    top: 0;
    z-index: 2;
    height: round(3.4em, 1px);
    border-bottom: var(--_hairline);
    background: var(--_background);
    /* Covers the sliver of a row that shows above it at some zoom levels. */
    box-shadow: 0 -1px var(--_background);
  }
  .party {
    position: absolute;
    top: 50%;
    left: calc(var(--first) + var(--at) * var(--lane));
    display: flex;
    align-items: center;
    gap: 0.4em;
    width: max-content;
    max-width: min(var(--lane) - 5px, 2 * (var(--first) + var(--at) * var(--lane)) - 8px);
    padding: 0.2em 0.65em;
    translate: -50% -50%;
    border: 1px solid color-mix(in srgb, var(--_tone) 32%, var(--_background));
    border-radius: 6px;
    background: color-mix(in srgb, var(--_tone) 8%, var(--_background));
    color: var(--_tone);
    font-weight: 600;
  }
  .tight .party {
    padding-inline: 0.4em;
    font-size: 0.92em;
  }
  .tight .party .icon {
    display: none;
  }

  .row {
    --_x: calc(var(--first) + var(--left) * var(--lane));
    --_lead: calc(var(--_x) + 0.8em);
    display: flex;
    align-items: flex-start;
    padding: 0.35em 0.8em 0 0;
  }
  /* A label starts at its arrow, and gives way to the left only where it would have no room to be read. */
  .row::before {
    content: '';
    flex: 0 10000 var(--_lead);
    min-width: max(var(--gutter) + 0.6em, min(var(--_lead), 100% - 22em));
  }
  .row.partner {
    --_row-background: color-mix(in srgb, var(--_accent) 5%, var(--_background));
  }
  .time {
    position: absolute;
    bottom: 0.75em;
    left: 0;
    width: var(--gutter);
    color: var(--_muted);
    font-size: 0.85em;
    font-variant-numeric: tabular-nums;
    overflow: hidden;
    text-align: right;
    white-space: nowrap;
  }
  .label {
    z-index: 1;
    display: flex;
    align-items: center;
    gap: 0.4em;
    min-width: 0;
    padding: 0 0.25em;
    border-radius: 3px;
    background: var(--_row-background);
  }
  .label > .clip {
    align-self: baseline;
  }
  .label > b {
    flex: none;
    max-width: 17em;
    color: var(--_tone);
  }
  .label > .icon {
    color: var(--_tone);
  }
  .words.code {
    line-height: 1.63;
  }
  .words:empty {
    display: none;
  }
  .tool_result .words,
  .step .words,
  .note.neutral .words {
    color: var(--_muted);
  }
  .row.error .words {
    color: var(--_error);
  }
  .took {
    flex: none;
    margin-left: 0.4em;
    color: var(--_muted);
    font-size: 0.86em;
  }
  .ordinal {
    flex: none;
    min-width: 1.45em;
    padding: 0 0.25em;
    border: 1px solid color-mix(in srgb, var(--_tone) 45%, transparent);
    border-radius: 1em;
    color: var(--_tone);
    font-size: 0.78em;
    font-weight: 600;
    line-height: 1.25;
    text-align: center;
  }

  .arrow,
  .busy {
    position: absolute;
    z-index: 1;
    forced-color-adjust: none;
  }
  .arrow {
    top: round(var(--_arrow-top), 1px);
    left: calc(var(--_x) + 1px);
    width: calc(var(--span) * var(--lane) - 1px);
    border-top: 1px solid var(--_tone);
  }
  .meets-bar .arrow {
    width: calc(var(--span) * var(--lane) - 4px);
  }
  .reply .arrow {
    border-top-style: dashed;
  }
  .arrow::after {
    content: '';
    position: absolute;
    top: -4px;
    right: 0;
    width: 8px;
    height: 7px;
    background: var(--_tone);
    clip-path: polygon(0 0, 100% 50%, 0 100%);
  }
  .leftward .arrow::after {
    right: auto;
    left: 0;
    scale: -1 1;
  }
  .busy {
    inset: 0 auto 0 calc(var(--first) + var(--at) * var(--lane) - 3px);
    width: 7px;
    border: solid color-mix(in srgb, var(--_tone) 55%, var(--_background));
    border-width: 0 1px;
    background: color-mix(in srgb, var(--_tone) 14%, var(--_background));
  }
  .busy.opens {
    top: calc(var(--_arrow-top) - 3px);
    border-top-width: 1px;
    border-radius: 2px 2px 0 0;
  }
  .busy.closes {
    height: calc(var(--_arrow-top) + 4px);
    border-bottom-width: 1px;
    border-radius: 0 0 2px 2px;
  }

  .row.note {
    --_lead: calc(var(--_x) - 1.1em);
    align-items: center;
    padding-top: 0;
  }
  .note .label {
    padding: 0.15em 0.6em 0.15em 0.55em;
    border: var(--_hairline);
    border-radius: 6px;
    background: var(--_surface);
  }
  .reasoning .words {
    padding-right: 0.15em;
    font-style: italic;
  }
  /* A PDF writer is slow over gradients, so paper gets one set of lifelines and not one for each row. */
  @media print {
    .rows {
      background: var(--_lifelines) var(--first) 0 / var(--lane) 100%;
    }
    .list .row {
      background: none;
    }
    .row::after {
      content: none;
    }
  }
  @container (width < 480px) {
    .took {
      display: none;
    }
    .label > b {
      max-width: 9em;
    }
  }
`;
