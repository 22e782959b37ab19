import { formatInteger } from '../../src/view/quantities.ts';
import type { LongLog } from '../inputs-long.ts';
import type { Way } from '../load-page.ts';
import { hold, load, longestTask, type Input } from '../loading.ts';
import type { Rig } from '../rig.ts';
import { within, type Result } from '../table.ts';

const BUDGET = 50;

/** Every way in, and every shape at both sizes. A million events are more text than a string holds. */
const CASES: [events: number, log: LongLog, way: Way][] = [
  [100_000, 'a chat', 'text'],
  [100_000, 'a chat', 'an inline script'],
  [100_000, 'many traces', 'bytes'],
  [100_000, 'one trace', 'parsed values'],
  [1_000_000, 'a chat', 'src'],
  [1_000_000, 'many traces', 'a drop'],
  [1_000_000, 'one trace', 'src'],
];

export default async function* tasks(rig: Rig): AsyncGenerator<Result> {
  const measure = (what: string, events: number, way: Way, input: Input): Promise<Result> =>
    rig.inPage('traceglass', async (page) => {
      await hold(page, way, input);
      const longest = await longestTask(page, async () => {
        const loaded = await load(page, 'trace-viewer', way);
        if (loaded.events < 0.95 * events) throw new Error(`Only ${loaded.events} events were read`);
        await page.evaluate('loading.examine()');
      });
      const work = `Longest task as a viewer loads, examines and searches ${formatInteger(events)} events: ${what}, as ${way}`;
      return within(work, longest, 'a budget of', BUDGET, 1);
    });
  for (const [events, log, way] of CASES) yield await measure(log, events, way, rig.longInput(log, events));
  yield await measure('one OTLP document, less its `JSON.parse`', 100_000, 'src', { url: rig.input('otlp', 100_000) });
  yield await measure('Claude Code, gzipped', 100_000, 'src', { url: rig.gzipped(rig.input('claude-code', 100_000)) });
}
