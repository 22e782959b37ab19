import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { Marker } from '../../read/markers.ts';
import { lineOf, Switchboard, type Entry } from './entries.ts';

/** Writes entries to one viewer, no faster than it reads: as server-sent events if it follows, or else as JSON Lines. */
export class Outlet {
  /** The viewer has gone, or the server is stopping. */
  readonly signal: AbortSignal;
  readonly #response: ServerResponse;
  readonly #isLive: boolean;
  readonly #idPrefix: string;
  #switchboard = new Switchboard();
  #pending = '';

  constructor(response: ServerResponse, isLive: boolean, signal: AbortSignal, idPrefix = '') {
    this.#response = response;
    this.#isLive = isLive;
    this.#idPrefix = idPrefix;
    this.signal = signal;
    // The date tells the viewer that this is a download, however long it takes.
    const lines = { 'content-type': 'application/jsonl', 'last-modified': new Date().toUTCString() };
    response.writeHead(200, isLive ? { 'content-type': 'text/event-stream' } : lines);
    if (isLive) response.write('retry: 500\n\n');
  }

  get pendingSize(): number {
    return this.#pending.length;
  }

  mark(marker: Marker, id?: number): void {
    if (marker.$traceglass === 'start') this.#switchboard = new Switchboard();
    this.#add(lineOf(marker), id);
  }

  add(entry: Entry, id?: number): void {
    for (const line of this.#switchboard.linesOf(entry)) this.#add(line, line === entry.line ? id : undefined);
  }

  /** Sends what has been added, and waits until the viewer has room for more. */
  async send(): Promise<void> {
    const text = this.#pending;
    this.#pending = '';
    this.signal.throwIfAborted();
    if (text !== '' && !this.#response.write(text)) await once(this.#response, 'drain', { signal: this.signal });
  }

  end(): void {
    if (this.#isLive) this.mark({ $traceglass: 'end' });
    this.#response.end(this.#pending);
  }

  #add(line: string, id: number | undefined): void {
    this.#pending += this.#isLive
      ? `${id === undefined ? '' : `id: ${this.#idPrefix}${id}\n`}data: ${line}\n\n`
      : `${line}\n`;
  }
}
