import type { ServerResponse } from 'node:http';
import { stringifyJson } from '../../json/stringify.ts';
import { messageOf, TraceError } from '../../model/error.ts';
import { Api, StoreError, type Query } from '../../sources/stores/api.ts';
import { jaegerStore } from '../../sources/stores/jaeger.ts';
import type { JaegerOptions, StoreDescription } from '../../sources/stores/store.ts';
import type { Masking } from './entries.ts';
import { Refusal } from './refusal.ts';

/** All that is passed on: the paths that the viewer reads, each with its parameters. */
const ROUTES: [path: RegExp, parameters: string[]][] = [
  [/^api\/(?:v3\/)?services$/, []],
  [/^api\/traces\/[\da-f]{1,32}$/i, []],
  [/^api\/traces$/, ['service', 'start', 'end', 'limit']],
  [
    /^api\/v3\/trace-summaries$/,
    ['query.serviceName', 'query.startTimeMin', 'query.startTimeMax', 'query.searchDepth'],
  ],
];

export function isWebAddress(path: string): boolean {
  return /^https?:\/\//i.test(path);
}

/** Stands between the viewer and one Jaeger, which lets no page of another origin read from it. */
export class JaegerFront {
  /** Where the Jaeger is. */
  readonly url: string;
  readonly #options: JaegerOptions;
  readonly #api: Api;
  readonly #masking: Masking;

  /** The address may be that of Jaeger's own search page, as copied from a browser. */
  constructor(address: string, { service, days }: Pick<JaegerOptions, 'service' | 'days'>, masking: Masking) {
    if (!URL.canParse(address)) throw new TraceError('The URL of Jaeger is not valid.');
    const url = new URL(address);
    service ??= url.searchParams.get('service') ?? undefined;
    Object.assign(url, { pathname: url.pathname.replace(/\/search\/?$/, '/'), search: '', hash: '' });
    this.url = url.href;
    this.#options = { url: url.href, service, days, fetch: (to, init) => fetch(to, { ...init, redirect: 'manual' }) };
    this.#api = new Api('Jaeger', this.#options);
    this.#masking = masking;
  }

  /** Throws if there is no Jaeger to show. */
  async check(): Promise<void> {
    const { service, ...options } = this.#options;
    const services = await jaegerStore(options).services();
    if (service !== undefined && !services.includes(service))
      throw new TraceError(`Jaeger has no service "${service}". It has: ${services.join(', ') || 'none'}.`);
  }

  /** The viewer's store, given the address of this front. */
  storeAt(url: string): StoreDescription {
    return { type: 'jaeger', url, service: this.#options.service, days: this.#options.days };
  }

  async answer(path: string, given: URLSearchParams, response: ServerResponse): Promise<void> {
    const parameters = ROUTES.find(([pattern]) => pattern.test(path))?.[1];
    if (parameters === undefined) throw new Refusal(404, 'This path is not passed on to Jaeger.');
    const query = Object.fromEntries(parameters.map((name) => [name, given.get(name) ?? undefined]));
    const viewer = new AbortController();
    response.on('close', () => viewer.abort());
    const [status, body] = await this.#ask(path, query, viewer.signal);
    if (!viewer.signal.aborted)
      response.writeHead(status, { 'content-type': 'application/json' }).end(stringifyJson(this.#masking.apply(body)));
  }

  async #ask(path: string, query: Query, signal: AbortSignal): Promise<[status: number, body: unknown]> {
    try {
      return [200, await this.#api.get(path, query, signal)];
    } catch (error) {
      // A front page in place of JSON means that this version lacks the path.
      const status = error instanceof StoreError ? (error.status === 200 ? 404 : error.status) : 502;
      return [status < 400 ? 502 : status, { traceglass: messageOf(error) }];
    }
  }
}
