import type { css as litCss, CSSResult } from 'lit';

/** These come with the lexers, without which nothing has their classes. */
export const markdownStyles = (css: typeof litCss): CSSResult => css`
  .markdown {
    line-height: 1.6;
    overflow-wrap: anywhere;
  }
  .markdown :is(p, ul, ol, pre, blockquote, hr, .table) {
    margin: 0.55em 0;
  }
  .markdown :first-child,
  .markdown li > :is(ul, ol) {
    margin-top: 0;
  }
  .markdown :last-child {
    margin-bottom: 0;
  }
  .markdown :is(p, li, pre) {
    white-space: pre-wrap;
    text-align: start;
    unicode-bidi: plaintext;
  }
  .markdown :is(ul, ol) {
    padding-left: 1.6em;
    white-space: normal;
  }
  .markdown strong,
  .heading {
    font-weight: 620;
  }
  .markdown .heading:not(:first-child) {
    margin: 1em 0 0.35em;
  }
  .level-1,
  .level-2 {
    font-size: 1.12em;
  }
  code,
  pre {
    border-radius: 4px;
    background: color-mix(in srgb, var(--_grey) 5%, transparent);
  }
  code {
    padding: 0.08em 0.3em;
  }
  pre {
    padding: 0.6em 0.8em;
    tab-size: 4;
  }
  blockquote {
    padding-left: 0.8em;
    border-left: 2px solid var(--_border);
    color: var(--_muted);
  }
  hr {
    border: 0;
    border-top: var(--_hairline);
  }
  a {
    color: var(--_accent);
  }
  .table {
    overflow-x: auto;
  }
  table {
    border-collapse: collapse;
    font: inherit;
    overflow-wrap: normal;
  }
  th,
  td {
    padding: 0.25em 0.7em;
    border: var(--_hairline);
    text-align: start;
  }
  th {
    background: var(--_surface);
    font-weight: 600;
  }
  .table .right {
    text-align: end;
  }
  .table .center {
    text-align: center;
  }

  .token-kwd,
  .token-section {
    color: var(--_assistant);
  }
  .token-str,
  .token-insert {
    color: var(--_success);
  }
  .token-num,
  .token-bool,
  .token-type,
  .token-class {
    color: var(--_tool);
  }
  .token-func {
    color: var(--_accent);
  }
  .token-cmnt {
    color: var(--_muted);
  }
  .token-deleted {
    color: var(--_error);
  }
`;
