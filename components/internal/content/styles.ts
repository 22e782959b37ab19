import { css } from 'lit';

/** For the text, trees and parts in this folder. */
export const contentStyles = css`
  .text {
    min-width: 0;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    tab-size: 4;
    text-align: start;
    unicode-bidi: plaintext;
  }
  div.text {
    line-height: 1.6;
  }
  .absent {
    margin: 0;
    color: var(--_muted);
  }
  .more {
    color: var(--_accent);
    cursor: pointer;
  }
  button.more {
    margin: 0.4em 0 0 -0.45em;
  }

  .tree {
    margin: 0 -0.4em 0 -1.1em;
    line-height: 1.65;
  }
  .tree:focus-visible {
    outline: none;
  }
  .tree:focus-visible .cursor {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .node {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    column-gap: 0.8em;
    /* A value that wraps hangs in from its key. */
    padding: 0 0.4em 0 calc(var(--depth) * 1.1em + 0.7em);
    border-radius: 4px;
    overflow-wrap: anywhere;
  }
  .node[aria-expanded] {
    flex-wrap: nowrap;
    padding-block: calc((var(--_target) - 24px) / 3);
    cursor: pointer;
  }
  .node[aria-expanded]:hover {
    background: var(--_surface);
  }
  .node > .icon {
    position: absolute;
    width: 1em;
    height: 1.65em;
    margin-left: -1.75em;
    color: var(--_muted);
  }
  .node[aria-expanded='true'] > .icon {
    rotate: 90deg;
  }
  .node > span:first-of-type {
    margin-left: -0.7em;
  }
  .key {
    color: var(--_assistant);
  }
  .summary {
    flex: 1 1 0;
  }
  .literal {
    color: var(--_tool);
  }
  .type {
    color: var(--_agent);
  }
  .difference {
    flex: none;
    align-self: center;
    padding: 0 0.5em;
    border-radius: 3px;
    background: color-mix(in srgb, var(--_warning) 14%, transparent);
    color: var(--_text);
    font-size: 0.85em;
    line-height: 1.5;
    text-indent: 0;
  }
  .own-line {
    flex: 1 0 100%;
    margin: 0.1em 0 0.35em -0.7em;
    padding-left: 0.7em;
    border-left: 2px solid var(--_border);
  }

  .diff {
    padding-block: 0.3em;
    line-height: 1.6;
  }
  .line {
    padding: 0 0.8em 0 calc(0.8em + 2ch);
    overflow-wrap: anywhere;
    text-indent: -2ch;
    white-space: pre-wrap;
    tab-size: 4;
  }
  .line.added {
    background: color-mix(in srgb, var(--_success) 12%, var(--_background));
  }
  .line.removed {
    background: color-mix(in srgb, var(--_error) 10%, var(--_background));
  }
  .line.heading {
    color: var(--_muted);
    font-weight: 600;
  }

  figure {
    margin: 0.8em 0 0;
  }
  figure:first-child {
    margin: 0;
  }
  img {
    display: block;
    max-width: 100%;
    max-height: 24em;
    border: var(--_hairline);
    border-radius: 6px;
  }
  figcaption {
    display: flex;
    align-items: center;
    gap: 0.4em;
    margin: 0.3em 0;
    color: var(--_muted);
    font-size: 0.92em;
    overflow-wrap: anywhere;
  }

  .ansi-red {
    color: var(--_error);
  }
  .ansi-green {
    color: var(--_success);
  }
  .ansi-yellow {
    color: var(--_warning);
  }
  .ansi-blue {
    color: var(--_accent);
  }
  .ansi-magenta {
    color: var(--_assistant);
  }
  .ansi-cyan {
    color: var(--_tool);
  }
  .ansi-black,
  .ansi-dim {
    color: var(--_muted);
  }
  .ansi-bold {
    font-weight: 700;
  }
  .ansi-italic {
    font-style: italic;
  }
  .ansi-underline {
    text-decoration: underline;
  }
`;
