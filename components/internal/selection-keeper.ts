import { counterpartOf } from '../../src/model/counterpart.ts';
import type { EventKey } from '../../src/model/events.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import type { TraceStore } from './store.ts';

function latestOf(runs: readonly Run[]): Run | undefined {
  const endOf = ({ origin = 0, duration = 0 }: Run): number => origin + duration;
  return runs.length < 2 ? undefined : runs.reduce((latest, run) => (endOf(run) >= endOf(latest) ? run : latest));
}

/** Keeps a store's selection on the same event when its run is replaced, as a preview's or a live one is, and clears it when the run goes. */
export function keepSelection(store: TraceStore): () => void {
  let seen: { loader?: object; trace?: Trace; removals?: number; loaded?: boolean; run?: Run } = {};
  /** An event that the page selected before there was a trace to look at: its key is that in the whole. */
  let foretold: EventKey | undefined;
  return () => {
    const { loader, view } = store;
    const { trace, removals, loaded } = loader;
    const { run: before, ...earlier } = seen;
    const hasMoved = earlier.loader === loader && (earlier.trace !== trace || earlier.removals !== removals);
    seen = { loader, trace, removals, loaded };
    if (earlier.trace === undefined || earlier.loader !== loader) foretold = view.event;
    const isOpening = loader.opensOnLatest && loaded && !earlier.loaded && (view.run ?? view.event) === undefined;
    const latest = isOpening ? latestOf(trace?.runs ?? []) : undefined;
    if (latest !== undefined) return store.select({ run: latest.id });
    if (!hasMoved || before === undefined || (!loaded && loader.opensOnLatest))
      return void (seen.run = store.findRun(view.run));
    const after = trace?.runs.find(({ id }) => id === before.id);
    // The store remembers which run each id meant, and must forget that even if its own run has stayed.
    if (after === before) return store.use(loader, view);
    const isOfWhole = (key: EventKey): boolean => !earlier.loaded && (key === foretold || !before.events[key]);
    const moved = (key: EventKey | undefined): EventKey | undefined =>
      after && (key !== undefined && isOfWhole(key) ? key : counterpartOf(key, before, after));
    const kept = { run: after && view.run, event: moved(view.event), anchor: moved(view.anchor), folded: undefined };
    store.use(loader, { ...view, ...kept, range: undefined, cursor: after && view.cursor });
  };
}
