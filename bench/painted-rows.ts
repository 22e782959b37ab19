import { find } from './deep-query.ts';
import { timeToPaint } from './time-to-paint.ts';

/** In milliseconds. */
const PATIENCE = 60_000;

/** In the browser, just after a frame: the time at which the first frame with rows in it has been painted. */
export async function paintedRows(): Promise<number> {
  for (const start = performance.now(); performance.now() - start < PATIENCE; await timeToPaint(() => undefined))
    if (find('[part=row]') !== undefined) return performance.now();
  throw new Error('No rows were painted');
}
