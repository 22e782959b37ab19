import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { TraceError } from '../../model/error.ts';
import { Refusal } from './refusal.ts';

/** Any port, since one that is forwarded may have another number. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?$/i;

export function newToken(): string {
  return randomBytes(24).toString('base64url');
}

/** A token that the user has chosen stays the same between launches, so that a page of theirs can hold it. */
export function readingToken(chosen: string | undefined): string {
  if (!chosen) return newToken();
  if (/^[\w-]{16,}$/.test(chosen)) return chosen;
  throw new TraceError('TRACEGLASS_TOKEN must be 16 or more letters, digits, dashes and underscores.');
}

/** The origins that `--allow-origin` names, as a browser writes them. */
export function originsOf(addresses: readonly string[]): string[] {
  return addresses.map((address) => {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/` && !url.host.includes('*'))
      return url.origin;
    throw new TraceError('--allow-origin takes the origin of one page, with no path, such as http://localhost:5173.');
  });
}

/** Digests have one length, so the time taken says nothing of either text. */
export function isSame(given: string | null | undefined, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given ?? ''), digest(token));
}

/** Refuses what a page of another site could send: by a name that it points at this machine, or from its own origin. */
export function checkSender({ headers: { host = '', origin } }: IncomingMessage, isGuest = false): void {
  if (!LOOPBACK_HOST.test(host)) throw new Refusal(403, 'This server answers only to 127.0.0.1 and localhost.');
  if (!isGuest && origin !== undefined && origin.toLowerCase() !== `http://${host.toLowerCase()}`)
    throw new Refusal(403, 'This server takes no requests from pages of other origins.');
}

export function checkToken(url: URL, token: string): void {
  if (!isSame(url.searchParams.get('token'), token))
    throw new Refusal(403, 'The token is missing or wrong. Open the address that traceglass printed when it started.');
}
