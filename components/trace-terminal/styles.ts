import { css } from 'lit';

export const terminalStyles = css`
  .lines {
    --_line: round(1.34em, 1px);
  }
  .sheet > div {
    padding-inline: 2ch;
  }
  .sheet span {
    padding-block: 0.05em;
    background: var(--_paper);
    color: var(--_ink);
  }
  .sheet .fitted {
    display: inline-block;
    width: calc(var(--cells) * 1ch);
    padding: 0;
    vertical-align: top;
  }
  .wide {
    letter-spacing: calc(2ch - 1em);
  }
  .bold {
    font-weight: 700;
  }
  .italic {
    font-style: italic;
  }
  .underline {
    text-decoration: underline;
  }
  .struck {
    text-decoration: line-through;
  }
  .caret {
    position: absolute;
    top: calc(var(--row) * var(--_line));
    left: calc((var(--column) + 2) * 1ch);
    width: 1ch;
    height: var(--_line);
    border: 1px solid var(--_muted);
  }
  .bookmark {
    position: absolute;
    inset: calc(var(--row) * var(--_line)) 0 auto;
    height: var(--_line);
    border-left: 2px solid var(--_accent);
    background: color-mix(in srgb, var(--_accent) 11%, transparent);
    pointer-events: none;
  }
`;
