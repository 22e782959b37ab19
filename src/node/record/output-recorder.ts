import { StringDecoder } from 'node:string_decoder';
import { TERMINAL_SEQUENCE } from '../../view/plain-text.ts';
import type { Listener, Size, Stream } from './launch/child.ts';
import { OutputMasker } from './output-masker.ts';
import type { SessionLog } from './session-log.ts';

/** Output is gathered into one event for this many milliseconds, or up to this many bytes. */
const BATCH_TIME = 20;
const BATCH_SIZE = 1 << 16;
/** Milliseconds after which the redactor is asked for the unfinished line that it holds, such as a prompt. */
const HOLD_TIME = 300;

interface Channel {
  decoder: StringDecoder;
  masker: OutputMasker;
}

/** Writes what the command prints to the log, masked across chunks. */
export class OutputRecorder implements Listener {
  readonly #log: SessionLog;
  readonly #onText: (text: string) => void;
  readonly #channels: Record<Stream, Channel>;
  #stream: Stream = 'stdout';
  #batch: Buffer[] = [];
  #batchSize = 0;
  #batchTimer: NodeJS.Timeout | undefined;
  #holdTimer: NodeJS.Timeout | undefined;

  constructor(log: SessionLog, onText: (text: string) => void) {
    this.#log = log;
    this.#onText = onText;
    const channel = (): Channel => ({ decoder: new StringDecoder(), masker: new OutputMasker(log) });
    this.#channels = { stdout: channel(), stderr: channel() };
  }

  output(stream: Stream, bytes: Buffer): void {
    if (stream !== this.#stream) this.flush();
    this.#stream = stream;
    this.#batch.push(bytes);
    if ((this.#batchSize += bytes.length) >= BATCH_SIZE) this.flush();
    else this.#batchTimer ??= setTimeout(() => this.flush(), BATCH_TIME);
  }

  resized(size: Size): void {
    this.flush();
    this.#log.write('CommandOutput', { stream: 'stdout', text: '', truncated: false, ...size });
  }

  flush(): void {
    clearTimeout(this.#batchTimer);
    this.#batchTimer = undefined;
    if (this.#batchSize === 0) return;
    const { decoder, masker } = this.#channels[this.#stream];
    const batch = this.#batch.splice(0);
    const text = decoder.write((batch.length === 1 ? batch[0] : undefined) ?? Buffer.concat(batch));
    this.#batchSize = 0;
    this.#write(this.#stream, masker.write(text));
    this.#holdTimer ??= setTimeout(() => this.#release(), HOLD_TIME);
  }

  end(): void {
    this.flush();
    clearTimeout(this.#holdTimer);
    for (const stream of ['stdout', 'stderr'] as const) {
      const { decoder, masker } = this.#channels[stream];
      this.#write(stream, masker.write(decoder.end()) + masker.end());
    }
  }

  #release(): void {
    this.#holdTimer = undefined;
    for (const stream of ['stdout', 'stderr'] as const) this.#write(stream, this.#channels[stream].masker.flush());
  }

  #write(stream: Stream, raw: string): void {
    if (raw === '') return;
    const texts = raw.includes('\x1b') ? { text: raw.replace(TERMINAL_SEQUENCE, ''), raw } : { text: raw };
    this.#log.write('CommandOutput', { stream, ...texts, truncated: false });
    this.#onText(raw);
  }
}
