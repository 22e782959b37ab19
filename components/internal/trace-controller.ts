import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { Nearness } from './nearness.ts';
import { OwnInput, type InputHost } from './own-input.ts';
import type { TraceStore } from './store.ts';

type TraceHost = InputHost &
  ReactiveControllerHost & { loading: 'lazy' | 'eager'; filter: string | undefined; reveal: boolean };

const controllers = new WeakMap<Node, TraceController>();
/** Connected elements with no input of their own. Any element that comes, goes or changes may be their source. */
const followers = new Set<TraceController>();
let relinkIsQueued = false;

export function isLoading(element: object): boolean {
  return controllers.get(element as Node)?.store.loader.activity === 'loading';
}

function relinkFollowers(): void {
  if (relinkIsQueued) return;
  relinkIsQueued = true;
  queueMicrotask(() => {
    relinkIsQueued = false;
    for (const follower of followers) follower.relink();
  });
}

/** Gives an element its trace: from its own input, or else from the element that it points at or sits inside. */
export class TraceController implements ReactiveController {
  readonly input: OwnInput;
  readonly #host: TraceHost;
  readonly #nearness: Nearness;
  #store: TraceStore;
  #unsubscribe: (() => void) | undefined;
  /** What the element's `filter` and `reveal` were last applied as, and to what. */
  #applied: { filter?: string; reveal?: boolean; loader?: unknown } = {};

  constructor(host: TraceHost) {
    this.#host = host;
    this.input = new OwnInput(host);
    this.#store = this.input.store;
    this.#nearness = new Nearness(host, () => this.#store.loader.wake());
    controllers.set(host, this);
    host.addController(this);
  }

  get store(): TraceStore {
    return this.#store;
  }

  /** The trace is this element's own, so it is the one to speak for it. */
  get isOwner(): boolean {
    return this.#store === this.input.store;
  }

  /** No element around this one shows how the same load is going. */
  get showsLoad(): boolean {
    const around = (this.#host.getRootNode() as Partial<ShadowRoot>).host;
    return around === undefined || controllers.get(around)?.store !== this.#store;
  }

  /** This element, or one through which it has its trace, shows credentials. */
  get reveals(): boolean {
    return this.#chain().some((each) => each.#host.reveal);
  }

  hostConnected(): void {
    this.input.connect();
    this.#host.requestUpdate();
    relinkFollowers();
  }

  hostDisconnected(): void {
    this.#nearness.stop();
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
    followers.delete(this);
    // An element that is only being moved is back before this runs, and keeps its connection.
    queueMicrotask(() => {
      if (this.#host.isConnected) return;
      this.input.disconnect();
      relinkFollowers();
    });
  }

  hostUpdate(): void {
    if (this.#host.isConnected) this.sync();
  }

  /** Acts on the element's properties as they now stand. */
  sync(): void {
    const host = this.#host;
    if (this.input.sync()) relinkFollowers();
    if (this.input.exists || !host.isConnected) followers.delete(this);
    else followers.add(this);
    this.relink();
    this.#applyToView();
    const { loader } = this.#store;
    if (loader.activity !== 'deferred') this.#nearness.stop();
    else if (host.loading === 'eager') loader.wake();
    else if (host.isConnected) this.#nearness.watch();
  }

  push(records: readonly unknown[]): void {
    this.sync();
    this.#owner.input.push(records);
  }

  /** Has whichever element owns the trace read it again. */
  reload(): void {
    this.#owner.input.reload();
  }

  relink(): void {
    const { store } = this.#owner.input;
    if (store === this.#store && this.#unsubscribe !== undefined) return;
    this.#unsubscribe?.();
    this.#store = store;
    this.#unsubscribe = this.#host.isConnected ? store.subscribe(() => this.#host.requestUpdate()) : undefined;
    this.#host.requestUpdate();
  }

  /** A filter that the reader types holds until the page sets another, or gives another trace. */
  #applyToView(): void {
    const { reveal } = this.#host;
    const filter = this.#host.filter || undefined;
    const [store, before] = [this.#store, this.#applied];
    this.#applied = { filter, reveal, loader: store.loader };
    if (filter !== before.filter || (filter !== undefined && store.loader !== before.loader)) store.update({ filter });
    else if (reveal !== (before.reveal ?? reveal)) store.update({});
  }

  get #owner(): TraceController {
    return this.#chain().at(-1) ?? this;
  }

  /** This controller, the one that it follows, and so on. */
  #chain(): TraceController[] {
    const chain: TraceController[] = [this];
    for (const each of chain) {
      const provider = each.input.exists || chain.indexOf(each) < chain.length - 1 ? undefined : each.#provider();
      if (provider !== undefined) chain.push(provider);
    }
    return chain;
  }

  #provider(): TraceController | undefined {
    const host = this.#host;
    if (host.for) {
      const target = (host.getRootNode() as Partial<NonElementParentNode>).getElementById?.(host.for);
      return target ? controllers.get(target) : undefined;
    }
    for (let node = host.parentNode; node !== null; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
      const controller = controllers.get(node);
      if (controller !== undefined) return controller;
    }
    return undefined;
  }
}
