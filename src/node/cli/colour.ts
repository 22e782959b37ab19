import { isTerminal, STDOUT } from './standard-streams.ts';

/** Follows https://no-color.org, and `FORCE_COLOR` for a pager or a CI log. */
export function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR !== undefined) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return isTerminal(STDOUT) && TERM !== 'dumb';
}
