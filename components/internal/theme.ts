import { css } from 'lit';

/** The public `--trace-*` properties, resolved once for each element, and the frame that every element shares. */
export const theme = css`
  :host {
    --_background: var(--trace-background, light-dark(#fff, #13151b));
    /* The greys are mixed from the page's own colours, where it gives them. */
    --_grey: var(--trace-text, light-dark(#1a2847, #cdd7f0));
    --_surface: var(--trace-surface, color-mix(in srgb, var(--_grey) 3.5%, var(--_background)));
    --_border: var(--trace-border, color-mix(in srgb, var(--_grey) 13%, var(--_background)));
    --_text: var(--trace-text, light-dark(#1b1f27, #e6e8ee));
    --_muted: var(--trace-muted, color-mix(in srgb, var(--_grey) 76%, var(--_background)));
    --_accent: var(--trace-accent, light-dark(#2f54d6, #8ea6ff));
    --_user: var(--trace-user, var(--_accent));
    --_assistant: var(--trace-assistant, light-dark(#7440c4, #c3a0f7));
    --_agent: var(--trace-agent, light-dark(#a3357f, #ee9ad1));
    --_tool: var(--trace-tool, light-dark(#0a706c, #5ccfc6));
    --_error: var(--trace-error, light-dark(#be2431, #ff8b90));
    --_warning: var(--trace-warning, light-dark(#855600, #e9bb5e));
    --_success: var(--trace-success, light-dark(#176f38, #6ed492));
    --_mono: var(--trace-font-mono, ui-monospace, 'SF Mono', 'JetBrains Mono', Menlo, Consolas, monospace);
    --_selected: color-mix(in srgb, var(--_accent) 11%, var(--_background));
    --_hairline: 1px solid var(--_border);
    /* The least size of what can be pressed. */
    --_target: 24px;

    position: relative;
    display: flex;
    flex-direction: column;
    box-sizing: border-box;
    container-type: inline-size;
    /* A size container has no width of its own, and would vanish in a flex row. */
    contain-intrinsic-inline-size: 60em;
    min-width: 0;
    max-width: 100%;
    max-height: var(--trace-max-height, 44em);
    overflow: hidden;
    /* A reset such as Tailwind's would otherwise take the frame away. */
    border: var(--trace-frame, var(--_hairline)) !important;
    border-radius: var(--trace-radius, 8px);
    background: var(--_background);
    color: var(--_text);
    font-size: var(--trace-font-size, max(13px, 0.8125rem));
    font-style: normal;
    font-weight: 400;
    line-height: 1.5;
    text-align: left;
    text-indent: 0;
    text-transform: none;
    letter-spacing: normal;
    word-spacing: normal;
    white-space: normal;
    direction: ltr;
    scrollbar-color: color-mix(in srgb, var(--_muted) 60%, transparent) transparent;
  }
  @media (pointer: coarse) {
    :host {
      --_target: 40px;
    }
  }
  @media print {
    :host {
      display: block;
      height: auto !important;
      max-height: none !important;
      overflow: visible;
      print-color-adjust: exact;
    }
    .toolbar,
    .footer button,
    .actions {
      display: none !important;
    }
  }
  :host([theme='light']) {
    color-scheme: light;
  }
  :host([theme='dark']) {
    color-scheme: dark;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
    scrollbar-width: thin;
  }
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }

  .user {
    --_tone: var(--_user);
  }
  .assistant {
    --_tone: var(--_assistant);
  }
  .agent {
    --_tone: var(--_agent);
  }
  .tool {
    --_tone: var(--_tool);
  }
  .runtime,
  .neutral,
  .incomplete {
    --_tone: var(--_muted);
  }
  .service,
  .running {
    --_tone: var(--_accent);
  }
  .success {
    --_tone: var(--_success);
  }
  .warning {
    --_tone: var(--_warning);
  }
  .error {
    --_tone: var(--_error);
  }

  .icon {
    flex: none;
    width: 1.08em;
    height: 1.08em;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .mark {
    display: flex;
    flex: none;
    align-items: center;
  }
  b,
  strong {
    font-weight: 600;
  }
  .figure {
    flex: none;
    color: var(--_muted);
    font-size: 0.92em;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .toned {
    color: var(--_tone);
  }
  .muted {
    color: var(--_muted);
  }
  .code {
    font-family: var(--_mono);
    font-size: 0.92em;
    font-variant-ligatures: none;
  }
  .clip {
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
    /* Right-to-left text reads in its own direction, and cannot reorder what is beside it. */
    unicode-bidi: plaintext;
  }
  .grow {
    flex: 1;
  }
  .spoken {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  .badge {
    display: inline-flex;
    flex: none;
    align-items: center;
    gap: 0.3em;
    max-width: 16em;
    padding: 0 0.6em;
    overflow: hidden;
    border-radius: 1em;
    background: color-mix(in srgb, var(--_tone) 11%, var(--_background));
    color: var(--_tone);
    font-size: 0.86em;
    font-weight: 500;
    line-height: 1.65;
    white-space: nowrap;
  }
  .finding {
    gap: 0;
    min-height: 1.65em;
    padding: 0 0.35em;
  }
  .finding .rule {
    padding: 0 0.3em;
  }
  @container (width < 560px) {
    .finding .rule {
      position: absolute;
      clip-path: inset(50%);
    }
  }
  ::highlight(traceglass-match) {
    background-color: light-dark(#ffe58a, #7a5c00);
    color: light-dark(#1b1f27, #fff);
  }
  /* A fact wraps whole, and the dot before one that starts a line is clipped. */
  .facts {
    display: flex;
    flex-wrap: wrap;
    column-gap: 1em;
    min-width: 0;
    margin: 0;
    overflow: clip;
    color: var(--_muted);
    font-variant-numeric: tabular-nums;
  }
  .facts > * {
    position: relative;
  }
  .facts > * + ::before {
    content: '·';
    position: absolute;
    right: 100%;
    width: 1em;
    color: var(--_muted);
    text-align: center;
  }

  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 0.4em;
    min-width: var(--_target);
    min-height: var(--_target);
    padding: 0.1em 0.45em;
    border: 0;
    border-radius: 5px;
    background: none;
    color: var(--_muted);
    font: inherit;
    white-space: nowrap;
    cursor: pointer;
    touch-action: manipulation;
  }
  button:hover:enabled:not([aria-disabled='true']) {
    background: color-mix(in srgb, var(--_text) 6%, transparent);
    color: var(--_text);
  }
  button:disabled,
  button[aria-disabled='true'] {
    opacity: 0.4;
    cursor: default;
  }
  button.outlined {
    padding: 0.25em 0.7em;
    border: var(--_hairline);
    border-radius: 6px;
    color: var(--_text);
  }
`;
