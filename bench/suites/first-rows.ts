import type { LongLog } from '../inputs-long.ts';
import type { Way } from '../load-page.ts';
import { hold, load } from '../loading.ts';
import type { Rig } from '../rig.ts';
import { median, within, type Result } from '../table.ts';

const ROUNDS = 5;
const [SMALL, LARGE] = [5e6, 500e6];
const LOGS: [LongLog, tag: string][] = [
  ['a chat', 'trace-sequence'],
  ['many traces', 'trace-waterfall'],
];

export default async function* firstRows(rig: Rig): AsyncGenerator<Result> {
  for (const [log, view] of LOGS)
    for (const way of ['src', 'a drop'] satisfies Way[]) {
      const tag = way === 'a drop' ? 'trace-viewer' : view;
      const time = (bytes: number): Promise<number> =>
        rig.inPage('traceglass', async (page) => {
          await hold(page, way, rig.longInput(log, 1_000_000, bytes));
          const { first } = await load(page, tag, way, true);
          const isPartial = await page.evaluate<boolean>(`document.querySelector('${tag}').partial`);
          if (bytes === LARGE && !isPartial) throw new Error('The load was not stopped');
          return first;
        });
      const [small, large]: [number[], number[]] = [[], []];
      for (let round = 0; round < ROUNDS; round++) {
        small.push(await time(SMALL));
        large.push(await time(LARGE));
      }
      yield within(`First rows of 500 MB of JSON Lines: ${log}, as ${way}`, median(large), '5 MB', median(small), 2);
    }
}
