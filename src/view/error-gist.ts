import { TERMINAL_SEQUENCE } from './plain-text.ts';

/** Little enough that the gist of a huge text costs nothing. */
const SEARCHED = 20_000;
/** How runtimes, compilers, shells and test runners say what went wrong. */
const CAUSE =
  /(?:error|exception|fatal|panic)(?: ?\[\w{1,40}\]| TS\d{1,6})?: +\S|^FAIL(?:ED)? |not found|no such file|permission denied/im;

/**
 * The text of an error from the line that names its cause, since a command prints its status, a banner and its
 * progress first. Give it masked text: a credential may lie across the cut.
 */
export function errorGist(text: string): string {
  const start = text.slice(0, SEARCHED).replace(TERMINAL_SEQUENCE, '');
  // Python names its error last.
  const traceback = start.lastIndexOf('Traceback (most recent');
  const unindented = traceback < 0 ? null : /\n\S/.exec(start.slice(traceback));
  const place = unindented ? traceback + unindented.index + 1 : start.search(CAUSE);
  // Colours move the place, but not its line.
  const linesBefore = start.slice(0, Math.max(0, place)).split('\n').length - 1;
  return text.slice(text.split('\n', linesBefore).join('').length + linesBefore);
}
