import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { WebSocketServer, type WebSocket } from 'ws';
import { messageOf } from '../../model/error.ts';
import { AppendFile } from './append-file.ts';
import { Backlog } from './backlog.ts';
import { batchOf, kindOf, type Batch } from './batch.ts';
import { Bodies, MAX_BODY, tooLarge } from './body.ts';
import { LogEncoder, type Entry, type Masking } from './entries.ts';
import { receiveOtlp } from './otlp-http.ts';
import { Refusal } from './refusal.ts';
import { Saver } from './saver.ts';
import type { Site } from './server.ts';

export const TRACES_PATH = '/v1/traces';
export const EVENTS_PATH = '/v1/events';

const OTLP_SOURCE = 'OTLP';
const MAX_SOCKETS = 64;
const MAX_NAMES = 1000;
const MAX_NAME_LENGTH = 200;
/** How long a producer is given to answer the closing of its socket, in milliseconds. */
const GRACE = 500;

const GOING_AWAY = 1001;
const TOO_BIG = 1009;
const TRY_LATER = 1013;

export interface ReceiverOptions {
  masking: Masking;
  append?: string;
  format?: string;
  onFault: (message: string) => void;
}

function nameIn(url: URL): string | undefined {
  const name = url.searchParams.get('source') || undefined;
  if (name !== undefined && name.length > MAX_NAME_LENGTH)
    throw new Refusal(400, `The name of a source may have ${MAX_NAME_LENGTH} characters.`);
  return name;
}

/** Takes traces from any number of producers, and keeps their logs apart. */
export class Receiver {
  readonly site: Omit<Site, 'page'> = {
    isLive: true,
    feed: (outlet, lastId) => this.#backlog.feed(outlet, lastId),
    receive: (url, request, response) => this.#receive(url, request, response),
    upgrade: (url, request, socket, head) => this.#upgrade(url, request, socket, head),
    close: () => this.#close(),
  };
  readonly #backlog = new Backlog();
  readonly #options: ReceiverOptions;
  readonly #saver: Saver | undefined;
  readonly #bodies = new Bodies();
  // A text frame that is not UTF-8 is a bad frame like any other, and no reason to hang up.
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_BODY, skipUTF8Validation: true });
  readonly #otlp: LogEncoder;
  /** The logs that outlast a request or a socket, the quietest first. */
  readonly #logs = new Map<string, LogEncoder>();
  #latestKind = 'events';
  #socketCount = 0;
  #lastFault: string | undefined;
  #isClosed = false;

  constructor(options: ReceiverOptions) {
    this.#options = options;
    this.#otlp = new LogEncoder(OTLP_SOURCE, options.masking);
    if (options.append === undefined) return;
    this.#saver = new Saver(new AppendFile(options.append, OTLP_SOURCE), {
      redactor: options.masking.redactor,
      format: options.format,
      onFault: (error) => this.#tell(messageOf(error)),
    });
  }

  async #receive(url: URL, request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    if (url.pathname === TRACES_PATH)
      await receiveOtlp(request, response, this.#bodies, (traces) => this.#keep(this.#otlp.record(traces), true));
    else if (url.pathname === EVENTS_PATH) await this.#receivePost(url, request, response);
    else if (request.method === 'POST')
      throw new Refusal(404, `Post OTLP traces to ${TRACES_PATH}, and any other log to ${EVENTS_PATH}.`);
    else return false;
    return true;
  }

  #upgrade(url: URL, request: IncomingMessage, socket: Duplex, head: Buffer): void {
    if (url.pathname !== EVENTS_PATH) throw new Refusal(404, `Connect to ${EVENTS_PATH}.`);
    if (this.#sockets.clients.size >= MAX_SOCKETS) throw new Refusal(503, `${MAX_SOCKETS} sockets are open already.`);
    const name = nameIn(url);
    this.#sockets.handleUpgrade(request, socket, head, (opened) => this.#listen(opened, name));
  }

  async #close(): Promise<void> {
    const sockets = [...this.#sockets.clients];
    const closed = Promise.allSettled(sockets.map((socket) => once(socket, 'close')));
    for (const socket of sockets) socket.close(GOING_AWAY);
    await Promise.race([closed, setTimeout(GRACE, undefined, { ref: false })]);
    for (const socket of sockets) socket.terminate();
    await closed;
    this.#keepIfPossible([...this.#logs.values()].map((log) => log.close()));
    this.#isClosed = true;
    this.#saver?.close();
  }

  async #receivePost(url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.method !== 'POST') throw new Refusal(405, 'This path takes POST or a WebSocket.', { allow: 'POST' });
    const name = nameIn(url);
    const batch = batchOf(await this.#bodies.read(request));
    const { records, problems } = batch;
    if (records.length === 0)
      throw new Refusal(400, `The body holds no JSON records. ${problems[0]?.message ?? ''}`.trim());
    // Requests say nothing of who sent them, so without a name each kind of log is taken to have one producer.
    if (name === undefined) this.#latestKind = kindOf(batch) ?? this.#latestKind;
    this.#keepBatch(this.#logNamed(name ?? `posted ${this.#latestKind}`), batch);
    const answer = JSON.stringify({ records: records.length, problems: problems.length });
    response.writeHead(200, { 'content-type': 'application/json' }).end(answer);
  }

  #listen(socket: WebSocket, name: string | undefined): void {
    const own = name === undefined ? new LogEncoder(`socket ${++this.#socketCount}`, this.#options.masking) : undefined;
    const log = (): LogEncoder => own ?? this.#logNamed(name ?? '');
    const report = (message: string): void => {
      this.#tell(message);
      this.#keepIfPossible([log().problem({ message, unreadable: 1 })]);
    };
    let frames = 0;
    socket.on('message', (data: Buffer) => {
      const frame = `Frame ${++frames}`;
      try {
        const batch = batchOf(data);
        for (const problem of batch.problems) problem.message = `${frame}: ${problem.message}`;
        this.#keepBatch(log(), batch);
      } catch (error) {
        const isTooBig = error instanceof Refusal && error.status === 413;
        if (isTooBig) report(`${frame}: ${error.message}`);
        socket.close(isTooBig ? TOO_BIG : TRY_LATER, error instanceof Refusal ? error.message : undefined);
      }
    });
    socket.on('error', (error: NodeJS.ErrnoException) => {
      const frame = `Frame ${frames + 1}`;
      report(
        error.code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH' ? tooLarge(frame).message : `${frame}: ${error.message}`,
      );
    });
    socket.on('close', () => own !== undefined && frames > 0 && this.#keepIfPossible([own.close()]));
  }

  #logNamed(name: string): LogEncoder {
    const log = this.#logs.get(name) ?? new LogEncoder(name, this.#options.masking);
    this.#logs.delete(name);
    const [quietest] = this.#logs.set(name, log);
    if (this.#logs.size > MAX_NAMES && quietest !== undefined) {
      this.#logs.delete(quietest[0]);
      this.#keepIfPossible([quietest[1].close()]);
    }
    return log;
  }

  #keepBatch(log: LogEncoder, { records, problems }: Batch): void {
    this.#keep([
      ...records.flatMap((record) => log.record(record)),
      ...problems.map((problem) => log.problem(problem)),
    ]);
  }

  /** What cannot be saved is refused whole, so that a producer's retry doubles nothing on screen. */
  #keep(entries: readonly Entry[], whole = false): void {
    if (this.#isClosed) throw new Refusal(503, 'The server is stopping.');
    try {
      this.#saver?.add(entries, whole);
    } catch (error) {
      this.#tell(messageOf(error));
      throw new Refusal(503, 'The server could not write to its file.', { 'retry-after': '5' });
    }
    this.#backlog.add(entries);
  }

  #keepIfPossible(entries: readonly Entry[]): void {
    try {
      this.#keep(entries);
    } catch {
      // It has been told already, and there is no producer to refuse.
    }
  }

  #tell(message: string): void {
    if (message !== this.#lastFault) this.#options.onFault((this.#lastFault = message));
  }
}
