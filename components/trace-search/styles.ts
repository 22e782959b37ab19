import { css } from 'lit';

export const searchStyles = css`
  :host {
    --_side: bottom;
    overflow: visible;
  }
  .box {
    display: flex;
    flex: 1;
    align-items: center;
    min-width: 0;
    min-height: max(2.15em, var(--_target));
    padding: 0 0.1em 0 0.55em;
    border: var(--_hairline);
    border-radius: 6px;
    background: var(--_surface);
    color: var(--_muted);
  }
  .box:has(input:focus) {
    outline: 2px solid var(--_accent);
    outline-offset: -1px;
  }
  input {
    flex: 1;
    align-self: stretch;
    width: 0;
    padding: 0 0.45em;
    border: 0;
    background: none;
    color: var(--_text);
    font: inherit;
    text-overflow: ellipsis;
  }
  input:focus-visible {
    outline: 0;
  }
  input::placeholder {
    color: var(--_muted);
  }
  .toned {
    display: flex;
  }
  .count {
    padding-right: 0.3em;
    font-size: 0.92em;
    white-space: nowrap;
  }
  .quick {
    display: flex;
    gap: 0.3em;
    margin: 0 0.15em 0 0.4em;
  }
  /* It lies over the page, so that a half-typed term moves nothing. */
  .box:has(input:focus) ~ .problem:not(:empty) {
    top: 100%;
    left: 0.5em;
    z-index: 6;
    width: auto;
    max-width: calc(100% - 1em);
    height: auto;
    padding: 0.3em 0.7em;
    border: var(--_hairline);
    border-radius: 6px;
    background: var(--_background);
    box-shadow: 0 4px 12px rgb(0 0 0 / 0.1);
    clip-path: none;
    color: var(--_muted);
    font-size: 0.92em;
    white-space: normal;
  }
  .syntax {
    margin: 0.9em 0 0;
    color: var(--_muted);
    font-size: 0.92em;
  }
  .syntax .code {
    white-space: nowrap;
  }
  /* Safari on a phone zooms the page to a field with smaller text. */
  @media (pointer: coarse) {
    input {
      font-size: 16px;
    }
    input::placeholder {
      font-size: 13px;
    }
  }
  @container (width < 540px) {
    .quick,
    .wordy {
      display: none;
    }
  }
`;
