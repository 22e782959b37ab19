// All that the elements need for a store, the built-in stores included. It is loaded when an element is given one.
import { messageOf, TraceError } from '../../../src/model/error.ts';
import type { Trace } from '../../../src/model/trace.ts';
import { isTraceError } from '../../../src/read/is-trace-error.ts';
import { jaegerStore } from '../../../src/sources/stores/jaeger.ts';
import { langfuseStore } from '../../../src/sources/stores/langfuse.ts';
import type { RunStore, StoreDescription } from '../../../src/sources/stores/store.ts';
import { emit } from '../events.ts';
import type { TraceLoader } from '../loader.ts';
import type { TraceStore } from '../store.ts';
import { Catalogue } from './catalogue.ts';
import type { Kit } from '../kit.ts';
import type { Mask } from '../states.ts';
import { renderList, type ListParts } from './list.ts';
import { renderUnopened } from './states.ts';

/** What the elements ask of the store that their runs come from. */
export interface Stored {
  need: Catalogue['need'];
  renderUnopened(id: string | undefined, mask: Mask): unknown;
  renderList(parts: ListParts): unknown;
}

export interface Browsing {
  host: HTMLElement;
  shared: TraceStore;
  loaderOf: (data: unknown) => TraceLoader;
  kit: Kit;
}

function storeOf(given: RunStore | StoreDescription): RunStore {
  const { search, load, type } = given as Partial<RunStore> & { type?: string };
  if (typeof search === 'function' && typeof load === 'function') return given as RunStore;
  if (type === 'jaeger') return jaegerStore(given as StoreDescription);
  if (type === 'langfuse') return langfuseStore(given as StoreDescription);
  throw new TraceError('A store has `search` and `load`, or else a `url` and the `type` "jaeger" or "langfuse".');
}

/** A reader may call the run something else, and the view knows it by the store's id. */
async function oneRun(id: string, loader: TraceLoader): Promise<Trace> {
  await loader.reading;
  const { trace, error } = loader;
  const run = trace?.runs.find((each) => each.id === id) ?? trace?.runs[0];
  if (trace === undefined || run === undefined) throw error ?? new TraceError('The store has sent no run.');
  const others =
    trace.runs.length > 1 ? [{ message: `The store sent ${trace.runs.length} runs as ${id}; one is shown.` }] : [];
  return { ...trace, runs: [run.id === id ? run : { ...run, id }], diagnostics: [...trace.diagnostics, ...others] };
}

/** Like a live source, it goes on until `signal` is aborted. */
export async function browse(
  given: RunStore | StoreDescription,
  { host, shared, loaderOf, kit }: Browsing,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const catalogue = new Catalogue({
    store: storeOf(given),
    shared,
    read: (id, data) => oneRun(id, loaderOf(data)),
    onError: (cause) =>
      emit(host, 'trace-error', { error: isTraceError(cause) ? cause : new TraceError(messageOf(cause), { cause }) }),
  });
  shared.stored = {
    need: (element, heldTo) => catalogue.need(element, heldTo),
    renderUnopened: (id, mask) => renderUnopened(kit, catalogue, id, mask),
    renderList: (parts) => renderList(kit, catalogue, parts),
  };
  signal.addEventListener('abort', () => catalogue.stop());
  await new Promise((_, reject) => signal.addEventListener('abort', reject));
}
