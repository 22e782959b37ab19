import type { ReactiveController, ReactiveElement } from 'lit';
import type { Run } from '../../src/model/trace.ts';
import type { Snippets } from '../../src/view/snippet.ts';
import type { Highlighter } from './highlighter.ts';
import { Lens } from './lens.ts';
import { OnDemand } from './on-demand.ts';
import { readAhead } from './read-ahead.ts';
import type { ScreenMasker } from './screen-masker.ts';
import type { TraceController } from './trace-controller.ts';

const masking = new OnDemand(() => import('./screen-masker.ts'));
const tools = new OnDemand(() => import('./lens-tools.ts'));

/** Gives an element its lenses, and fetches what they need before it draws. */
export class LensController implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #trace: TraceController;
  #highlighter: Highlighter | undefined;

  constructor(host: ReactiveElement, trace: TraceController) {
    this.#host = host;
    this.#trace = trace;
    host.addController(this);
  }

  /** Why the trace cannot be drawn as it should be. Unmasked text is no way out. */
  get failure(): unknown {
    const masks = this.#trace.reveals ? undefined : masking.failureFor(this.#host);
    return masks ?? (this.#needsTools ? tools.failureFor(this.#host) : undefined);
  }

  get #needsTools(): boolean {
    const { filter, cursor } = this.#trace.store.view;
    return Boolean(filter) || cursor !== undefined;
  }

  get #masker(): ScreenMasker | undefined {
    return this.#trace.reveals ? undefined : masking.module?.masker;
  }

  get #snippets(): Snippets | undefined {
    const words = tools.module?.queryOf(this.#trace.store).words ?? [];
    return tools.module && words.length > 0 ? new tools.module.Snippets(words) : undefined;
  }

  /** What must be waited for before drawing, if anything. */
  prepare(run: Run | undefined): Promise<void> | undefined {
    const { trace, error, activity, label } = this.#trace.store.loader;
    const hasText = trace !== undefined || error !== undefined;
    // It is fetched beside the log, and waited for only once there is something to mask. An empty element has no need of it.
    const masks = this.#trace.reveals ? undefined : masking.load(hasText || label ? this.#host : undefined);
    const parts = (hasText ? masks : undefined) ?? (this.#needsTools ? tools.load(this.#host) : undefined);
    return parts ?? (run && readAhead(run, activity === 'loading', this.#masker));
  }

  mask<Value>(value: Value): Value {
    return this.#masker ? this.#masker.value(value) : value;
  }

  on(run: Run): Lens {
    const { store } = this.#trace;
    const { cursor, filter } = store.view;
    const isReplayed = cursor !== undefined && run === store.findRun(store.view.run);
    return new Lens(run, {
      masker: this.#masker,
      moment: isReplayed ? tools.module?.timelineOf(run, store.loader.trace?.revision ?? 0).at(cursor) : undefined,
      snippets: this.#snippets,
      search: () => (filter ? tools.module?.searchOf(store, run) : undefined),
    });
  }

  hostUpdated(): void {
    if (tools.module === undefined || !this.#host.isConnected) return;
    this.#highlighter ??= new tools.module.Highlighter(this.#host.renderRoot);
    this.#highlighter.show(this.#snippets?.pattern);
  }

  hostDisconnected(): void {
    this.#highlighter?.show(undefined);
  }
}
