import type { Run } from '../model/trace.ts';
import type { InputReader } from './input-reader.ts';
import { MAX_WRAPPERS, weightOf, weightOfAll, type Retention } from './retention.ts';

/** Dropping a tenth at once makes the readers' sweeps rare. */
const KEPT_SHARE = 0.9;
/** So many times over the cap, runs go whether or not they have finished. */
const HARD_FACTOR = 2;

/** Drops the oldest runs of a trace that is past its cap. Call it straight after a flush. */
export function trim(reader: InputReader, retention: Retention): void {
  const { runs, wrappers } = reader.trace;
  if (wrappers.length > 2 * MAX_WRAPPERS) wrappers.splice(0, wrappers.length - MAX_WRAPPERS);
  const held = weightOfAll(runs);
  const cap = retention.capAt(held);
  if (held <= cap) return;
  const gone = new Set<Run>();
  let left = held;
  const dropDownTo = (target: number, candidates: readonly Run[]): void => {
    for (const run of candidates) if (left > target && gone.size < gone.add(run).size) left -= weightOf(run);
  };
  // The newest run may look finished between two of its turns.
  dropDownTo(
    KEPT_SHARE * cap,
    runs.filter((run) => run.status !== 'running' && run !== runs.at(-1)),
  );
  if (left > HARD_FACTOR * cap) dropDownTo(KEPT_SHARE * HARD_FACTOR * cap, runs);
  if (gone.size === 0) return;
  reader.drop(gone);
  retention.dropped += gone.size;
  retention.size *= left / held;
}
