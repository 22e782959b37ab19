import process from 'node:process';
import { isMainThread } from 'node:worker_threads';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Tells when the process may be about to end, and leaves the way in which it ends as it was. */
export class ShutdownWatch {
  readonly #onEnding: () => void;
  #isListening = false;

  constructor(onEnding: () => void) {
    this.#onEnding = onEnding;
    // An uncaught error ends in this event too.
    process.on('exit', onEnding);
    if (!isMainThread) return;
    // A listener would let a program that signals itself run on.
    // eslint-disable-next-line @typescript-eslint/unbound-method
    process.kill = new Proxy(process.kill, {
      apply: (kill, self, args: unknown[]): unknown => {
        if (args[0] === process.pid && args[1] !== 0) this.#standAside();
        return Reflect.apply(kill, self, args);
      },
    });
    this.listen();
  }

  listen(): void {
    if (this.#isListening || !isMainThread) return;
    this.#isListening = true;
    for (const signal of SIGNALS) process.prependListener(signal, this.#onSignal);
  }

  stopListening(): void {
    this.#isListening = false;
    for (const signal of SIGNALS) process.removeListener(signal, this.#onSignal);
  }

  #standAside(): void {
    this.#onEnding();
    this.stopListening();
  }

  /** Runs first and removes itself, since other listeners count each other to decide who ends the process. */
  readonly #onSignal = (signal: NodeJS.Signals): void => {
    this.#standAside();
    if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
  };
}
