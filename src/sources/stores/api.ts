import { tryParseJson } from '../../json/parse.ts';
import { asList, asObject, asString, isObject, type JsonObject } from '../../json/values.ts';
import { TraceError } from '../../model/error.ts';
import { pump } from '../source.ts';
import { pause } from './pause.ts';
import type { StoreOptions } from './store.ts';

/** In seconds: the time for one answer, and the longest wait for a rate limit that is sat out unasked. */
const TIMEOUT = 120;
const MAX_WAIT = 10;
const MAX_TRIES = 3;
/** Bytes in one answer. */
const MAX_ANSWER = 256 << 20;
const MAX_REASON = 1000;

export type Query = Record<string, string | number | undefined>;

/** A store has answered, but not with what was asked for. */
export class StoreError extends TraceError {
  readonly status: number;
  /** Seconds, where a rate limit names them. */
  readonly retryAfter: number | undefined;

  constructor(message: string, status: number, retryAfter?: number) {
    super(message);
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

/** This version of the store lacks the path. Some answer any unknown path with their front page. */
export function isAbsent(error: unknown): boolean {
  return error instanceof StoreError && [200, 404, 501].includes(error.status);
}

/** A long text is left out and not cut, since half a credential could no longer be masked. */
function reasonIn(body: unknown): string {
  const { message, error, errors } = asObject(body) ?? {};
  const reason = asString(asObject(asList(errors)[0])?.msg ?? asObject(error)?.message ?? message ?? error);
  return reason && reason.length <= MAX_REASON ? `: ${reason.replace(/\.$/, '')}` : '';
}

function secondsToWait({ headers }: Response): number | undefined {
  const text = headers.get('retry-after') ?? '';
  const seconds = /^\d+$/.test(text) ? Number(text) : Math.ceil((Date.parse(text) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

/** The JSON API under one URL. */
export class Api {
  readonly #name: string;
  readonly #base: URL;
  readonly #fetch: NonNullable<StoreOptions['fetch']>;

  constructor(name: string, { url, fetch: request = (address, init) => fetch(address, init) }: StoreOptions) {
    const page = typeof document === 'undefined' ? undefined : document.baseURI;
    const base = url && URL.canParse(url, page) ? new URL(url, page) : undefined;
    if (base === undefined || !/^https?:$/.test(base.protocol))
      throw new TraceError(`The URL of ${name} must be an http: or https: address.`);
    if (base.username || base.password) throw new TraceError(`The URL of ${name} may not hold a user or a password.`);
    this.#name = name;
    this.#base = base;
    this.#fetch = request;
  }

  async get(path: string, query: Query, signal?: AbortSignal): Promise<JsonObject> {
    const url = new URL(this.#base);
    url.pathname = `${url.pathname.replace(/\/$/, '')}/${path}`;
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    for (let tries = 1; ; tries++) {
      const [response, body] = await this.#request(url.href, signal);
      if (response.ok && isObject(body)) return body;
      const wait = response.status === 429 ? secondsToWait(response) : undefined;
      if (wait === undefined || wait > MAX_WAIT || tries === MAX_TRIES)
        throw new StoreError(this.#describe(response, body, wait), response.status, wait);
      await pause(1000 * wait, signal);
    }
  }

  async #request(url: string, asked?: AbortSignal): Promise<[Response, unknown]> {
    asked?.throwIfAborted();
    const timeout = AbortSignal.timeout(1000 * TIMEOUT);
    const signal = asked ? AbortSignal.any([asked, timeout]) : timeout;
    // Called as a method, the browser's own `fetch` would refuse.
    const request = this.#fetch;
    try {
      const response = await request(url, { headers: { accept: 'application/json' }, signal });
      return [response, tryParseJson(await this.#textOf(response, signal))];
    } catch (cause) {
      asked?.throwIfAborted();
      if (cause instanceof TraceError) throw cause;
      const cors = typeof document === 'undefined' ? '' : ', or may not allow this page to read from it (CORS)';
      const fault = timeout.aborted ? `did not answer in ${TIMEOUT} s` : `could not be reached. It may be down${cors}`;
      throw new TraceError(`${this.#name} ${fault}.`, { cause });
    }
  }

  async #textOf({ body }: Response, signal: AbortSignal): Promise<string> {
    const decoder = new TextDecoder();
    let [text, size] = ['', 0];
    const chunk = (bytes: Uint8Array): Promise<void> => {
      if ((size += bytes.length) > MAX_ANSWER)
        throw new TraceError(`The answer of ${this.#name} is larger than the limit of ${MAX_ANSWER >> 20} MiB.`);
      text += decoder.decode(bytes, { stream: true });
      return Promise.resolve();
    };
    if (body !== null) await pump(body, { chunk }, signal);
    return text + decoder.decode();
  }

  #describe({ ok, status }: Response, body: unknown, wait: number | undefined): string {
    const name = this.#name;
    // The front of `traceglass view` has put it into words already.
    const worded = asString(asObject(body)?.traceglass);
    if (worded !== undefined) return worded;
    if (ok) return `The answer is not JSON. Check that the URL is that of ${name}, and not of a page to sign in on.`;
    if (status === 429)
      return `The rate limit of ${name} has been reached. Try again ${wait ? `in ${wait} s` : 'soon'}.`;
    if (status >= 300 && status < 400) return `${name} answered with a redirect (${status}), which is not followed.`;
    const verb = status === 401 || status === 403 ? 'refused access with' : 'answered';
    return `${name} ${verb} ${status}${reasonIn(body)}.`;
  }
}

/** A list that an answer must have, though it may be null. */
export function listIn(answer: JsonObject, key: string, name: string): unknown[] {
  if (answer[key] === null || Array.isArray(answer[key])) return asList(answer[key]);
  throw new StoreError(`The answer has no "${key}". Check that the URL is that of ${name}.`, 200);
}
