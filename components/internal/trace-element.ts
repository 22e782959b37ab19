import { LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import type { EventKey, TraceEvent } from '../../src/model/events.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import type { Format } from '../../src/read/format.ts';
import type { RunStore, StoreDescription } from '../../src/sources/stores/store.ts';
import { eventAt } from '../../src/view/labels.ts';
import { emit } from './events.ts';
import { turnToDraw } from './in-slices.ts';
import { TraceController } from './trace-controller.ts';

// Brings the events' types along with any one element's declarations.
export type { TraceEventMap } from './events.ts';

/** In milliseconds. */
const PATIENCE = 100;

/**
 * What every element shares: the ways of giving it a trace, and the selection in that trace.
 *
 * @fires {TraceLoadEvent} trace-load - The element's own input has been read.
 * @fires {TraceErrorEvent} trace-error - The element's own input could not be read.
 * @fires {TraceOpenEvent} trace-open - The element's live source has connected, or connected again.
 * @fires {TraceCloseEvent} trace-close - The element's live source has ended, was lost or could not be opened.
 * @fires {TraceSelectEvent} trace-select - A run or an event was chosen in this element.
 */
export class TraceElement extends LitElement {
  /** The log as text, bytes, parsed JSON, a `File` or several, or a `Trace`. It wins over `src`. */
  @property({ attribute: false }) data: unknown;

  /** The URL of a log, or of a WebSocket, event stream or streamed response that sends records. */
  @property() src: string | undefined;

  /** A Jaeger, a Langfuse or a store of the page's own, whose runs are fetched as they are opened. `data` and `src` win over it. */
  @property({ attribute: false }) store: RunStore | StoreDescription | undefined;

  /** The id of another element, whose trace and selection this one shares. */
  @property() for: string | undefined;

  /** A format's id, in place of detection. */
  @property() format: string | undefined;

  /** Formats of the page's own, which are tried before the built-in ones. */
  @property({ attribute: false }) formats: readonly Format[] | undefined;

  /** The id or name of the run to show. An element that shares a trace stays on that run. */
  @property() run: string | undefined;

  /** When to fetch `src`: as this element, or one that shares its trace, nears the viewport, or at once. */
  @property() loading: 'lazy' | 'eager' = 'lazy';

  /** How many events a live or pushed trace holds before its oldest finished runs go; 500,000 by default. */
  @property({ type: Number, attribute: 'max-events' }) maxEvents: number | undefined;

  /** A query, such as `tool:Bash is:error`. Every element that shares this trace shows only what matches. */
  @property() filter: string | undefined;

  /** Shows credentials, which are otherwise masked on screen, here and in the elements that take their trace from here. */
  @property({ type: Boolean }) reveal = false;

  /** Overrides the page's `color-scheme`. */
  @property({ reflect: true }) theme: 'light' | 'dark' | undefined;

  protected readonly controller = new TraceController(this);
  #drewWhole = false;

  /** The trace on show, once there is one. */
  get trace(): Trace | undefined {
    return this.controller.store.loader.trace;
  }

  /** The trace is only the start of its log, because loading was stopped or broke off. */
  get partial(): boolean {
    return this.controller.store.loader.isPartial;
  }

  /** The run on show. */
  get selectedRun(): Run | undefined {
    return this.controller.store.findRun(this.wantedRun);
  }

  /** The selected event, if it is in the run on show. */
  get selectedEvent(): TraceEvent | undefined {
    const { store } = this.controller;
    const run = this.selectedRun;
    return run !== undefined && run === store.findRun(store.view.run) ? eventAt(run, store.view.event) : undefined;
  }

  /** The run that an element on another's trace stays on. */
  protected get heldRun(): string | undefined {
    return (this.controller.isOwner ? undefined : this.run) || undefined;
  }

  protected get wantedRun(): string | undefined {
    return this.heldRun ?? this.controller.store.view.run;
  }

  /** Appends a record, an array of records, or text that holds some. */
  push(records: unknown): void {
    this.controller.push(Array.isArray(records) ? [...(records as unknown[])] : [records]);
  }

  /** Reads its input again: fetches `src` anew, or reconnects. */
  reload(): void {
    this.controller.input.reload();
  }

  /** Stops loading `src` or a file, and keeps what has been read as a `partial` trace. */
  stop(): void {
    if (this.isConnected) this.controller.sync();
    this.controller.store.loader.stop();
  }

  /** Selects an event by its key, or a run alone, in every element that shares this trace. No event is fired. */
  select(selection: { run?: string; event?: EventKey }): void {
    if (this.isConnected) this.controller.sync();
    this.controller.store.select({ run: selection.run ?? this.selectedRun?.id, event: selection.event });
  }

  /** Data in hand is read within moments, and drawing a loading state first would only cost time. */
  protected override async scheduleUpdate(): Promise<void> {
    if (this.isConnected) this.controller.sync();
    const { drawable, trace } = this.controller.store.loader;
    if (drawable !== undefined && trace === undefined)
      await Promise.race([drawable, new Promise((resume) => setTimeout(resume, PATIENCE))]);
    for (let pending = this.#getReady(); pending !== undefined; pending = this.#getReady()) await pending;
    this.#drewWhole = this.controller.store.loader.reading === undefined;
    await super.scheduleUpdate();
  }

  /** What must be waited for before drawing, if anything. */
  protected prepare(): Promise<void> | undefined {
    return undefined;
  }

  /** Work in slices that will change what is drawn, such as reading the rest of the data in hand. */
  protected get unfinished(): Promise<void> | undefined {
    return this.controller.store.loader.readingInHand;
  }

  /** Work that is dropped for other work settles too, so this asks again. */
  protected override async getUpdateComplete(): Promise<boolean> {
    const isDone = await super.getUpdateComplete();
    return this.unfinished?.then(() => this.getUpdateComplete()) ?? isDone;
  }

  /** A selection that the reader made: an event or, with `anchor`, the events from there to it. */
  protected choose(run: Run, key?: EventKey, anchor?: EventKey): void {
    this.select({ run: run.id, event: key });
    if (anchor !== undefined && anchor !== key) this.controller.store.update({ anchor });
    emit(this, 'trace-select', { run, event: eventAt(run, key) });
  }

  /** The page may have set other properties during any wait, and what is prepared for must be what is drawn. */
  #getReady(): Promise<void> | undefined {
    if (this.isConnected) this.controller.sync();
    // The first drawings of a preview and of the whole are by far the slowest, and a viewer has a dozen elements.
    return this.prepare() ?? (this.controller.store.loader.isLong && !this.#drewWhole ? turnToDraw() : undefined);
  }
}
