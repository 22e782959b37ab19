import { build } from 'esbuild';
import { measure, type Rig } from '../rig.ts';
import type { Typed } from '../search-page.ts';
import { median, within, type Result } from '../table.ts';

const ROUNDS = 3;
const EVENTS = 100_000;
const FRAME = 1000 / 60;

export default async function* search(rig: Rig): AsyncGenerator<Result> {
  const { outputFiles } = await build({ entryPoints: ['bench/search-page.ts'], bundle: true, write: false });
  const typed: Typed[] = [];
  const steps: number[] = [];
  for (let round = 0; round < ROUNDS; round++)
    await rig.inPage('traceglass', async (page) => {
      await page.addScriptTag({ content: outputFiles[0]?.text });
      await measure(page, 'paint', 'trace-viewer', rig.input('openai-chat', EVENTS));
      steps.push(...(await page.evaluate<number[]>(`debugging.step(${EVENTS / 2}, 20)`)));
      typed.push(await page.evaluate<Typed>(`debugging.type('retry timeout')`));
    });
  const inFrames = (work: string, times: number[], frames: number): Result =>
    within(`${work}, in a viewer of 100,000 events`, median(times), 'a frame:', FRAME, frames);
  const first = inFrames(
    'Paint the first matches',
    typed.map((each) => each.first),
    2,
  );
  yield inFrames(
    'Paint a keystroke of a search',
    typed.flatMap(({ keys }) => keys),
    2,
  );
  yield { ...first, ours: `${first.ours} (all: ${median(typed.map(({ whole }) => whole)).toFixed(0)} ms)` };
  yield inFrames(
    'The longest frame while searching',
    typed.map(({ stall }) => stall),
    3,
  );
  yield inFrames('Paint a step of a replay', steps, 2);
}
