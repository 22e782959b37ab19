import { EventStreamParser, type ServerEvent } from '../../read/event-stream.ts';
import { isTraceError } from '../../read/is-trace-error.ts';
import { isEventStream } from '../is-stream.ts';
import { readAhead } from '../read-ahead.ts';
import { pump } from '../source.ts';
import { LOST, UNREACHABLE, type Ending } from './ending.ts';
import type { Intake } from './intake.ts';

const NO_CONTENT = 204;
const KEEP_ALIVE = /^(?:ping|heartbeat|keep-?alive)$/i;

function mayPass(status: number): boolean {
  return status >= 500 || status === 408 || status === 429;
}

function holdsRecords({ type, data }: ServerEvent): boolean {
  return data !== '[DONE]' && !(KEEP_ALIVE.test(type) && !data.startsWith('{'));
}

/** A header's value is bytes, and an id is sent as UTF-8. */
function headerOf(id: string): string {
  return Array.from(new TextEncoder().encode(id), (byte) => String.fromCharCode(byte)).join('');
}

/** Server-sent events or a streamed response, over as many requests as it takes. */
export class HttpStream {
  readonly #url: string;
  #first: Response | undefined;
  #lastId: string | undefined;
  #wait: number | undefined;

  constructor(url: string, first: Response) {
    this.#url = url;
    this.#first = first;
  }

  async read(intake: Intake, signal: AbortSignal): Promise<Ending> {
    const response = this.#first ?? (await this.#request(signal));
    this.#first = undefined;
    if (response === undefined) return { ...UNREACHABLE, wait: this.#wait };
    const { ok, status, statusText, body } = response;
    if (!ok) {
      body?.cancel().catch(() => undefined);
      const fault = `The server answered ${`${status} ${statusText}`.trim()}.`;
      return { fault, retry: mayPass(status), wait: this.#wait };
    }
    if (status === NO_CONTENT || body === null) return { retry: false };
    intake.opened();
    const events = isEventStream(response)
      ? new EventStreamParser((event) => void (holdsRecords(event) && intake.frame(event.data, event.id)))
      : undefined;
    const isWhole = await this.#pump(body, events ?? intake.lines(), intake, signal);
    this.#lastId = events?.lastId ?? this.#lastId;
    this.#wait = events?.retry ?? this.#wait;
    // A server that gives neither ids nor a wait does not expect to be asked again, and might do its work again.
    const isResumable = Boolean(this.#lastId) || this.#wait !== undefined;
    return { ...(isWhole ? { retry: isResumable } : LOST), wait: this.#wait };
  }

  /** Returns false if the connection broke. The line that it cut is left out, since it will be sent again. */
  async #pump(
    body: ReadableStream<Uint8Array>,
    parser: { write(text: string): void; end(): void },
    intake: Intake,
    signal: AbortSignal,
  ): Promise<boolean> {
    const decoder = new TextDecoder();
    const chunk = async (bytes: Uint8Array): Promise<void> => {
      parser.write(decoder.decode(bytes, { stream: true }));
      await intake.sink.breathe();
    };
    try {
      await pump(body, { chunk }, signal);
    } catch (error) {
      if (isTraceError(error)) throw error;
      return false;
    }
    parser.end();
    return true;
  }

  async #request(signal: AbortSignal): Promise<Response | undefined> {
    const request = (headers?: HeadersInit): Promise<Response | undefined> =>
      fetch(this.#url, { signal, headers, cache: 'no-store' }).then(readAhead, () => undefined);
    if (!this.#lastId) return request();
    const resumed = await request({ 'Last-Event-ID': headerOf(this.#lastId) });
    // Another origin may not allow the header. Without it the server replays, which the intake sees through.
    return resumed ?? (new URL(this.#url, document.baseURI).origin === location.origin ? undefined : request());
  }
}
