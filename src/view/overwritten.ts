// eslint-disable-next-line no-control-regex -- a return to the first column, and an erasure of the line
const ERASED = /^.*\x1b\[1?G\x1b\[0?K/gm;

/** Terminal output without what a spinner or a progress bar drew and then erased. */
export function withoutErased(text: string): string {
  return text.replace(ERASED, '');
}
