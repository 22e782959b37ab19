import { css } from 'lit';

export const popoverStyles = css`
  [popover] {
    border: var(--_hairline);
    border-radius: 8px;
    background: var(--_background);
    box-shadow: 0 8px 24px rgb(0 0 0 / 0.14);
    color: inherit;
  }
`;
