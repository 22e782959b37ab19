import type { Redactor } from '../../redact/redactor.ts';
import type { RedactingStream } from '../../redact/stream.ts';
import type { SessionLog } from './session-log.ts';

/** Masks one stream of output. Secrets learnt on the way get a second pass, so the first never loses its place. */
export class OutputMasker {
  readonly #log: SessionLog;
  readonly #first: RedactingStream | undefined;
  #second: RedactingStream | undefined;
  #later: Redactor | undefined;

  constructor(log: SessionLog) {
    this.#log = log;
    this.#first = log.redactor?.stream();
  }

  write(text: string): string {
    return this.#again(this.#first?.write(text) ?? text);
  }

  flush(): string {
    return this.#again(this.#first?.flush() ?? '') + (this.#second?.flush() ?? '');
  }

  end(): string {
    return this.#again(this.#first?.end() ?? '') + (this.#second?.end() ?? '');
  }

  #again(text: string): string {
    let held = '';
    if (this.#later !== this.#log.later) {
      held = this.#second?.end() ?? '';
      this.#later = this.#log.later;
      this.#second = this.#later?.stream();
    }
    return this.#second?.write(held + text) ?? text;
  }
}
