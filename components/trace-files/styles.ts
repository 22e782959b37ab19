import { css } from 'lit';

export const filesStyles = css`
  .split,
  .split > * {
    display: flex;
    flex: 1 1 auto;
    min-width: 0;
    min-height: 0;
  }
  .split > * {
    flex-direction: column;
  }
  .split > .files {
    flex: 0 0 clamp(19em, 34%, 28em);
    border-right: var(--_hairline);
  }
  .change {
    width: 0;
  }
  .toolbar {
    gap: 0.5em;
    padding-inline: 1.09em;
  }
  .list {
    --_row-height: round(max(2.2em, var(--_target) - 4px), 1px);
  }
  .row {
    display: flex;
    align-items: center;
    gap: 0.5em;
    padding-inline: 1em;
  }
  .row .muted.grow,
  .status {
    padding-top: 0.15em;
    font-size: 0.92em;
  }
  .status {
    flex: none;
    width: 1em;
    font-weight: 700;
  }
  .counts {
    font-variant-numeric: tabular-nums;
    white-space: pre;
  }
  .counts:empty {
    display: none;
  }
  .toolbar .pager {
    margin: 0 -0.6em 0 0;
    white-space: nowrap;
  }
  .lines {
    --_line: round(1.6em, 1px);
    padding: 0;
  }
  .line {
    padding: 0 1em;
    text-indent: 0;
  }
  .line::before {
    content: attr(data-numbers);
    color: var(--_muted);
  }
  .line.heading {
    background: var(--_surface);
    font-weight: 400;
  }
  @container (width < 680px) {
    .split {
      flex-direction: column;
    }
    .split > .files {
      flex: none;
      max-height: 13.6em;
      border-right: 0;
      border-bottom: var(--_hairline);
    }
    .change {
      width: auto;
    }
  }
`;
