import { once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { messageOf, TraceError } from '../../model/error.ts';
import { isSystemError, reasonOf } from '../cli/messages.ts';
import { checkSender, checkToken, isSame, newToken } from './guard.ts';
import { Outlet } from './outlet.ts';
import { Refusal } from './refusal.ts';

const HOST = '127.0.0.1';
const FEED = '/trace';
const STORE = '/store/';
const MAX_CONNECTIONS = 256;
const MAX_VIEWERS = 16;
/** How long a stopping server lets its last words leave, in milliseconds. */
const GRACE = 1000;

const HEADERS = {
  'cache-control': 'no-store',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'cross-origin-resource-policy': 'same-origin',
};

/** What a server does besides showing the viewer. */
export interface Site {
  /** The viewer's page, around the address of its feed or its store. */
  page(src: string): Promise<string>;
  /** The feed has no end of its own. */
  isLive?: boolean;
  /** Resolves when there is no more. `lastId` is where a viewer that has lost its connection got to. */
  feed?(outlet: Outlet, lastId: string | undefined): Promise<void>;
  /** In place of a feed: answers for a path under the store's address. */
  query?(path: string, parameters: URLSearchParams, response: ServerResponse): Promise<void>;
  /** Returns false for a path that is not its own. */
  receive?(url: URL, request: IncomingMessage, response: ServerResponse): Promise<boolean>;
  upgrade?(url: URL, request: IncomingMessage, socket: Duplex, head: Buffer): void;
  close?(): Promise<void>;
}

export interface Access {
  port: number;
  /** What a reader must know. */
  token: string;
  /** The origins of the user's own pages, which may read the feed with the token, and do nothing else. */
  guests: readonly string[];
}

function urlOf({ url = '' }: IncomingMessage): URL {
  if (!url.startsWith('/') || !URL.canParse(`http://${HOST}${url}`)) throw new Refusal(400, 'The path is not valid.');
  return new URL(`http://${HOST}${url}`);
}

function refusalOf(error: unknown): Refusal {
  return error instanceof Refusal ? error : new Refusal(500, 'The request could not be served.');
}

/** Serves one page and its feed, on loopback, to whoever has the token. No path leads to a file. */
export class ViewerServer {
  readonly #site: Site;
  readonly #onFault: (message: string) => void;
  readonly #server: Server;
  readonly #token: string;
  readonly #guests: readonly string[];
  /** Starts each event's id, since a viewer may come back with one from an earlier launch. */
  readonly #idPrefix = `${newToken().slice(0, 6)}.`;
  #launchCode: string | undefined = newToken();
  readonly #viewers = new Set<AbortController>();
  #page = '';

  private constructor(site: Site, { token, guests }: Access, onFault: (message: string) => void) {
    this.#site = site;
    this.#token = token;
    this.#guests = guests;
    this.#onFault = onFault;
    this.#server = createServer((request, response) => {
      this.#answer(request, response).catch((error: unknown) => this.#refuse(response, error));
    });
    this.#server.maxConnections = MAX_CONNECTIONS;
    this.#server.on('upgrade', (request, socket, head) => this.#upgrade(request, socket, head));
  }

  static async start(site: Site, access: Access, onFault: (message: string) => void): Promise<ViewerServer> {
    const { port } = access;
    const server = new ViewerServer(site, access, onFault);
    server.#page = await site.page(`${site.query ? STORE : FEED}?token=${server.#token}`);
    await once(server.#server.listen(port, HOST), 'listening').catch((cause: unknown) => {
      const isBusy = isSystemError(cause) && cause.code === 'EADDRINUSE';
      const fault = isBusy ? `Port ${port} is in use.` : `Cannot listen on port ${port}: ${reasonOf(cause)}.`;
      throw new TraceError(`${fault} Choose another with --port, or any free one with --port 0.`, { cause });
    });
    return server;
  }

  get origin(): string {
    return `http://${HOST}:${(this.#server.address() as AddressInfo).port}`;
  }

  get url(): string {
    return `${this.origin}/?token=${this.#token}`;
  }

  /** What a guest gives an element as its `src`. */
  get feedUrl(): string {
    return `${this.origin}${FEED}?token=${this.#token}`;
  }

  /** Leads to `url` once. It is what a browser is started with, since other users can see a command's arguments. */
  get launchUrl(): string {
    return `${this.origin}/?launch=${this.#launchCode}`;
  }

  async close(): Promise<void> {
    const closed = once(this.#server.close(), 'close');
    for (const viewer of this.#viewers) viewer.abort();
    await this.#site.close?.();
    await Promise.race([closed, setTimeout(GRACE, undefined, { ref: false })]);
    this.#server.closeAllConnections();
  }

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    const url = urlOf(request);
    const guest = url.pathname === FEED ? this.#guests.find((each) => each === request.headers.origin) : undefined;
    checkSender(request, guest !== undefined);
    if (guest !== undefined) {
      response.setHeader('access-control-allow-origin', guest);
      // A browser asks before it resumes the feed.
      if (request.method === 'OPTIONS')
        return void response.writeHead(204, { 'access-control-allow-headers': 'last-event-id' }).end();
    }
    if (await this.#site.receive?.(url, request, response)) return;
    const isForData = this.#site.query ? url.pathname.startsWith(STORE) : url.pathname === FEED;
    if (url.pathname !== '/' && !isForData) throw new Refusal(404, 'There is nothing at this path.');
    if (request.method !== 'GET') throw new Refusal(405, 'This path takes only GET.', { allow: 'GET' });
    if (this.#launchCode !== undefined && isSame(url.searchParams.get('launch'), this.#launchCode)) {
      this.#launchCode = undefined;
      return void response.writeHead(303, { location: `/?token=${this.#token}` }).end();
    }
    checkToken(url, this.#token);
    if (isForData && this.#site.query)
      return this.#site.query(url.pathname.slice(STORE.length), url.searchParams, response);
    if (isForData) return this.#feed(request, response);
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(this.#page);
  }

  async #feed(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (this.#viewers.size >= MAX_VIEWERS) throw new Refusal(503, `${MAX_VIEWERS} viewers are open already.`);
    const viewer = new AbortController();
    this.#viewers.add(viewer);
    response.setHeader('connection', 'close').on('close', () => viewer.abort());
    const outlet = new Outlet(response, this.#site.isLive ?? false, viewer.signal, this.#idPrefix);
    const [, lastId] = String(request.headers['last-event-id']).split(this.#idPrefix);
    try {
      await this.#site.feed?.(outlet, lastId);
    } catch (error) {
      // A download that stops short must not pass for the whole.
      if (!viewer.signal.aborted || !this.#site.isLive) response.destroy();
      if (!viewer.signal.aborted) this.#onFault(messageOf(error));
    }
    this.#viewers.delete(viewer);
    outlet.end();
  }

  #refuse(response: ServerResponse, error: unknown): void {
    if (!(error instanceof Refusal)) this.#onFault(messageOf(error));
    const { status, message, headers } = refusalOf(error);
    if (response.headersSent) response.destroy();
    else response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', ...headers }).end(`${message}\n`);
  }

  #upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    socket.on('error', () => socket.destroy());
    try {
      checkSender(request);
      if (this.#site.upgrade === undefined) throw new Refusal(404, 'This server takes no WebSockets.');
      this.#site.upgrade(urlOf(request), request, socket, head);
    } catch (error) {
      const { status, message } = refusalOf(error);
      const fields = `Connection: close\r\nContent-Type: text/plain\r\nContent-Length: ${Buffer.byteLength(message)}`;
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${fields}\r\n\r\n${message}`, () => socket.destroy());
    }
  }
}
