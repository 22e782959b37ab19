import { checkRecordLength } from './limits.ts';

export interface ServerEvent {
  type: string;
  data: string;
  /** Only where the event has an `id` field of its own. */
  id?: string;
}

/** Parses one response of server-sent events: https://html.spec.whatwg.org/multipage/server-sent-events.html */
export class EventStreamParser {
  /** The id of the latest whole event that had one. */
  lastId: string | undefined;
  /** The wait before reconnecting that the server asked for, in milliseconds. */
  retry: number | undefined;
  readonly #onEvent: (event: ServerEvent) => void;
  #partialLine = '';
  #endedInReturn = false;
  #lines = 0;
  #type = '';
  #data: string | undefined;
  #id: string | undefined;

  constructor(onEvent: (event: ServerEvent) => void) {
    this.#onEvent = onEvent;
  }

  write(chunk: string): void {
    if (chunk === '') return;
    const text = this.#endedInReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    this.#endedInReturn = chunk.endsWith('\r');
    checkRecordLength(this.#partialLine.length + (this.#data?.length ?? 0) + text.length, this.#lines + 1);
    const lines = text.includes('\r') ? text.split(/\r\n?|\n/) : text.split('\n');
    lines[0] = this.#partialLine + lines[0];
    this.#partialLine = lines.pop() ?? '';
    for (const line of lines) this.#line(line);
  }

  /** For a response that ended cleanly, whose last event counts even without its blank line. */
  end(): void {
    this.#line(this.#partialLine);
    this.#line((this.#partialLine = ''));
  }

  #line(line: string): void {
    this.#lines++;
    if (line === '') return this.#dispatch();
    const colon = line.indexOf(':');
    const field = colon < 0 ? line : line.slice(0, colon);
    const value = colon < 0 ? '' : line.slice(colon + (line[colon + 1] === ' ' ? 2 : 1));
    if (field === 'data') this.#data = this.#data === undefined ? value : `${this.#data}\n${value}`;
    else if (field === 'event') this.#type = value;
    else if (field === 'id' && !value.includes('\0')) this.#id = value;
    else if (field === 'retry' && /^\d+$/.test(value)) this.retry = Number(value);
  }

  #dispatch(): void {
    const [type, data, id] = [this.#type, this.#data, this.#id];
    this.#type = '';
    this.#data = this.#id = undefined;
    this.lastId = id ?? this.lastId;
    if (data !== undefined) this.#onEvent({ type, data, id });
  }
}
