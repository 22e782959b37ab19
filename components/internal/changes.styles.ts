import { css } from 'lit';

export const changeStyles = css`
  .removed {
    --_tone: var(--_error);
    --_sign: '−';
  }
  .added {
    --_tone: var(--_success);
    --_sign: '+';
  }
  .change {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1px 0.8em;
    padding-bottom: 0.45em;
  }
  .caption {
    grid-column: 1 / -1;
    font-size: 0.88em;
  }
  .change .words {
    position: relative;
    padding: 0.15em 0.5em 0.15em 1.7em;
    border-radius: 4px;
    background: color-mix(in srgb, var(--_tone) 8%, var(--_background));
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    tab-size: 2;
  }
  .change .words::before {
    content: var(--_sign);
    position: absolute;
    left: 0.55em;
    color: var(--_tone);
  }
  del,
  ins {
    text-decoration: none;
  }
  .partial :is(del, ins) {
    border-radius: 2px;
    background: color-mix(in srgb, var(--_tone) 24%, var(--_background));
    font-weight: 600;
  }
  .more {
    margin: -0.2em 0 0.3em -0.45em;
    color: var(--_accent);
  }
`;
