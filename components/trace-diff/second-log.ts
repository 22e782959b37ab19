import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { fileSource, filesIn } from '../../src/sources/file.ts';
import type { LoadOptions } from '../internal/load.ts';
import { TraceLoader } from '../internal/loader.ts';
import { differ } from '../internal/memo.ts';
import { sharedLoader } from '../internal/shared-loaders.ts';
import { TraceStore } from '../internal/store.ts';

/** The log that an element compares its own with: the page's, or files that the reader picked in its place. */
export class SecondLog implements ReactiveController {
  readonly #store = new TraceStore();
  #given: unknown[] = [];
  #picked: File[] | undefined;
  #loaded: unknown;

  constructor(host: ReactiveControllerHost) {
    this.#store.subscribe(() => host.requestUpdate());
    host.addController(this);
  }

  pick(files: File[] | undefined): void {
    this.#picked = files;
    this.#store.update({});
  }

  get isPicked(): boolean {
    return this.#picked !== undefined;
  }

  /** Set while data in hand is being read. */
  get reading(): Promise<void> | undefined {
    return this.#store.loader.readingInHand;
  }

  /** Undefined if there is no second log. */
  loaderOf(data: unknown, url: string | undefined, options: LoadOptions): TraceLoader | undefined {
    if (differ([data, url], this.#given)) [this.#given, this.#picked] = [[data, url], undefined];
    const content = this.#picked ?? data;
    const input = content ?? url;
    if (input !== this.#loaded) {
      this.#loaded = input;
      const loader = content === undefined && url ? sharedLoader(url, options) : new TraceLoader(options);
      const files = filesIn(content);
      if (files !== undefined) loader.setSource(fileSource(files));
      else if (content !== undefined) loader.setData(content);
      this.#store.use(loader, {});
      loader.wake();
    }
    return input === undefined ? undefined : this.#store.loader;
  }

  hostConnected(): void {
    this.#store.use(this.#store.loader, {});
  }

  /** Whatever is under way is dropped, and starts again if the element comes back. */
  hostDisconnected(): void {
    const isBusy = this.#store.loader.activity !== 'idle';
    if (isBusy) this.#loaded = undefined;
    this.#store.release(isBusy);
  }
}
