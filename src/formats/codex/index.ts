// The Codex CLI's rollout files and its `exec --json`: https://github.com/openai/codex
import { asId, asObject, isObject } from '../../json/values.ts';
import { deleteWhere } from '../../model/maps.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { Format, FormatReader } from '../../read/format.ts';
import { Copies } from './copies.ts';
import { codexDetector, isEarlyHeader, isExecEvent, opensExec } from './detect.ts';
import { ExecStream } from './exec.ts';
import { Rollouts } from './rollouts.ts';

interface Stream {
  run: RunBuilder;
  copies: Copies;
}

class CodexReader implements FormatReader {
  readonly #builder: TraceBuilder;
  readonly #rollouts: Rollouts;
  readonly #streams = new Map<string | undefined, Stream>();
  #stream: Stream | undefined;

  constructor(builder: TraceBuilder) {
    this.#builder = builder;
    this.#rollouts = new Rollouts(builder);
  }

  nextFile(): void {
    this.#stream = undefined;
    this.#rollouts.nextFile();
  }

  pauseFile(): () => void {
    const [stream, resume] = [this.#stream, this.#rollouts.pauseFile()];
    return () => {
      this.#stream = stream?.run.isDropped ? undefined : stream;
      resume();
    };
  }

  prune(): void {
    deleteWhere(this.#streams, ({ run }) => run.isDropped);
    if (this.#stream?.run.isDropped) this.#stream = undefined;
    this.#rollouts.prune();
  }

  read(record: unknown): boolean {
    if (!isObject(record)) return false;
    const isTyped = typeof record.type === 'string';
    if (isTyped ? asObject(record.payload) : record.record_type !== undefined || isEarlyHeader(record))
      this.#stream = undefined;
    else if (!isTyped) return false;
    else if (opensExec(record) || (this.#stream === undefined && isExecEvent(record)))
      this.#openStream(asId(record.thread_id ?? record.session_id));
    (this.#stream?.copies ?? this.#rollouts).read(record);
    return true;
  }

  flush(): void {
    this.#builder.perform(this.#rollouts.flush());
  }

  end(): void {
    for (const { copies } of this.#streams.values()) copies.endLog();
    this.#rollouts.end();
  }

  /** `exec resume` starts the same thread again. */
  #openStream(id: string | undefined): void {
    this.#stream = this.#streams.get(id);
    if (this.#stream === undefined) {
      const run = this.#builder.startRun('openai', id);
      this.#stream = { run, copies: new Copies(new ExecStream(run), false) };
    }
    this.#stream.copies.startLog();
    if (id !== undefined) this.#streams.set(id, this.#stream);
  }
}

export const codex: Format = { ...codexDetector, createReader: (builder) => new CodexReader(builder) };
