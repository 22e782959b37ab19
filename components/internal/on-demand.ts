/** A module that is fetched when it is first needed, and can be used without waiting from then on. */
export class OnDemand<Module> {
  module: Module | undefined;
  /** Why it could not be fetched. */
  failure: unknown;
  readonly #fetch: () => Promise<Module>;
  #fetching: Promise<void> | undefined;

  constructor(fetch: () => Promise<Module>) {
    this.#fetch = fetch;
  }

  /** Undefined once there is nothing more to wait for. */
  load(): Promise<void> | undefined {
    if (this.module !== undefined || this.failure !== undefined) return undefined;
    return (this.#fetching ??= this.#fetch().then(
      (module) => void (this.module = module),
      (cause: unknown) => void (this.failure = cause),
    ));
  }
}
