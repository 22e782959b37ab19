import type { ReactiveControllerHost } from 'lit';

type Host = Pick<ReactiveControllerHost, 'requestUpdate'>;

/** In milliseconds. A live element is drawn many times a second, and must not ask for a missing file as often. */
const REST = 5000;

/**
 * A module that is fetched when it is first needed, and can be used without waiting from then on. A failure belongs to
 * the hosts that asked: another host tries again at once, and these do after a rest.
 */
export class OnDemand<Module> {
  module: Module | undefined;
  readonly #fetch: () => Promise<Module>;
  readonly #failures = new WeakMap<object, { cause: unknown; time: number }>();
  #fetching: Promise<Module> | undefined;

  constructor(fetch: () => Promise<Module>) {
    this.#fetch = fetch;
  }

  /**
   * Draws `host` again with the outcome; without one, it only fetches ahead of need. Returns what is worth waiting for,
   * which is a host's first try alone: slow failures of two modules could otherwise take turns to keep it from drawing.
   */
  load(host?: Host): Promise<void> | undefined {
    const failed = this.#failures.get(host ?? this);
    if (this.module !== undefined || (failed && Date.now() < failed.time + REST)) return undefined;
    const outcome = (this.#fetching ??= this.#fetch())
      .then(
        (module) => (this.module = module),
        (cause: unknown) => {
          this.#fetching = undefined;
          this.#failures.set(host ?? this, { cause, time: Date.now() });
        },
      )
      .then(() => host?.requestUpdate());
    return failed ? undefined : outcome;
  }

  /** Undefined until it has been fetched, when the host is drawn again. */
  moduleFor(host: Host): Module | undefined {
    void this.load(host);
    return this.module;
  }

  /** Why it could not be fetched for this host, unless it has come since. */
  failureFor(host: Host): unknown {
    return this.module === undefined ? this.#failures.get(host)?.cause : undefined;
  }
}
