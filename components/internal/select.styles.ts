import { css } from 'lit';

export const selectStyles = css`
  select {
    /* The two strokes of a chevron: an image would need leave from the page's content security policy. */
    --_stroke: transparent 38%, var(--_muted) 0 62%, transparent 0;
    min-width: 0;
    height: max(2.1em, var(--_target));
    padding: 0 1.7em 0 0.6em;
    border: var(--_hairline);
    border-radius: 6px;
    background:
      linear-gradient(45deg, var(--_stroke)) right 12px center / 4px 4px no-repeat,
      linear-gradient(-45deg, var(--_stroke)) right 8px center / 4px 4px no-repeat var(--_background);
    color: inherit;
    font: inherit;
    text-overflow: ellipsis;
    appearance: none;
    cursor: pointer;
  }
  @media (forced-colors: active) {
    select {
      appearance: auto;
    }
  }
`;
