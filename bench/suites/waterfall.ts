import { formatInteger } from '../../src/view/quantities.ts';
import type { Loaded } from '../load-page.ts';
import { hold, load } from '../loading.ts';
import type { Rig } from '../rig.ts';
import { fasterThan, median, type Result } from '../table.ts';

const SIZES = [
  { spans: 100_000, rounds: 3 },
  { spans: 1_000_000, rounds: 1 },
];

export default async function* waterfall(rig: Rig): AsyncGenerator<Result> {
  for (const { spans, rounds } of SIZES)
    for (const log of ['many traces', 'one trace'] as const) {
      const input = rig.longInput(log, spans);
      const ours: Loaded[] = [];
      const theirs: number[] = [];
      for (let round = 0; round < rounds; round++) {
        await rig.inPage('traceglass', async (page) => {
          await hold(page, 'parsed values', input);
          ours.push(await load(page, 'trace-waterfall', 'parsed values'));
        });
        await rig.inPage('flame-chart', async (page) => {
          await hold(page, 'parsed values', input);
          theirs.push(await page.evaluate<number>('loading.drawFlameChart()'));
        });
      }
      if (ours.some(({ wereTrue, events }) => !wereTrue || events < spans))
        throw new Error('The first rows changed, or not every span was read');
      const work = `First rows of a waterfall, ${formatInteger(spans)} parsed spans in ${log}`;
      const result = fasterThan(work, median(ours.map(({ first }) => first)), 'flame-chart-js', median(theirs), 2);
      yield { ...result, ours: `${result.ours} (all read: ${median(ours.map(({ whole }) => whole)).toFixed(0)} ms)` };
    }
}
