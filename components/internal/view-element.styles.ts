import { css } from 'lit';

export const frameStyles = css`
  .state {
    display: flex;
    flex: 1 1 auto;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 0.35em;
    padding: 2.2em 1.5em;
    overflow-wrap: anywhere;
    text-align: center;
  }
  .state > .icon {
    width: 1.7em;
    height: 1.7em;
    margin-bottom: 0.3em;
    stroke-width: 1.6;
    color: var(--_tone);
  }
  .state p {
    max-width: 38em;
    margin: 0;
    color: var(--_muted);
    text-wrap: balance;
  }
  .progress {
    position: absolute;
    inset: 0 0 auto;
    z-index: 5;
    height: 2px;
    overflow: hidden;
  }
  .progress::before {
    content: '';
    display: block;
    width: var(--done, 30%);
    height: 100%;
    background: var(--_accent);
  }
  @media (prefers-reduced-motion: no-preference) {
    .progress:not([aria-valuenow])::before {
      animation: slide 1.2s ease-in-out infinite;
    }
  }
  @keyframes slide {
    from {
      translate: -100%;
    }
    to {
      translate: 340%;
    }
  }

  .toolbar {
    display: flex;
    flex: none;
    align-items: center;
    gap: 0.25em;
    min-height: 2.75em;
    padding: 0 0.5em;
    border-bottom: var(--_hairline);
    background: var(--_surface);
    font-size: 0.92em;
  }
  .toolbar [aria-pressed='true'],
  .toolbar button[aria-pressed='true']:hover:enabled {
    background: var(--_selected);
    color: var(--_accent);
    font-weight: 600;
  }
  .footer,
  .notice {
    flex: none;
    border-top: var(--_hairline);
    background: var(--_surface);
    font-size: 0.92em;
  }
  .footer {
    display: flex;
    align-items: center;
    gap: 0.25em;
    min-height: 2.75em;
    padding: 0 0.5em 0 1em;
  }
  .footer .facts {
    height: 1lh;
  }
  .pager {
    display: flex;
    flex: none;
    align-items: center;
    margin: 0 0.5em 0 -0.6em;
    font-variant-numeric: tabular-nums;
  }
  .notice {
    padding: 0.45em 1em;
    overflow-wrap: anywhere;
  }
  .notice.load {
    padding: 0.25em 0.5em 0.25em 1em;
    font-variant-numeric: tabular-nums;
  }
  .notice.load .clip {
    flex: 1;
  }
  /* With nothing to show yet, the message above says it all, and only the button is left. */
  .state + .notice.load {
    justify-content: center;
    gap: 0 0.3em;
    margin-top: -1.5em;
    padding-bottom: 2em;
    border: 0;
    background: none;
  }
  .state + .notice.load .clip {
    flex: 0 1 auto;
  }
  p.notice,
  .notice summary {
    display: flex;
    align-items: center;
    gap: 0.5em;
    margin: 0;
    color: var(--_tone);
  }
  .notice summary {
    min-height: calc(var(--_target) - 0.9em);
    cursor: pointer;
  }
  .notice ul {
    max-height: 9em;
    margin: 0.4em 0 0.2em;
    padding: 0 0 0 1.6em;
    overflow: auto;
    list-style: none;
  }
  @container (width < 520px) {
    :is(.footer, .toolbar) .wordy {
      display: none;
    }
  }
`;
