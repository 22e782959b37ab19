/** Little enough that a huge text costs nothing. */
const SEARCHED = 50_000;
// eslint-disable-next-line no-control-regex -- a return to the first column, and an erasure of the line
const ERASED = /(?<![^\n])[^\n]*(?:\r|\x1b\[1?G)\x1b\[[02]?K/g;

/** Terminal output without what a spinner or a progress bar drew and then erased near its start. */
export function withoutErased(text: string): string {
  const start = text.slice(0, SEARCHED);
  const kept = start.replace(ERASED, '');
  return kept.length === start.length ? text : kept + text.slice(SEARCHED);
}
