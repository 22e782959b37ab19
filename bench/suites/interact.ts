import { build } from 'esbuild';
import type { Timings } from '../interact-page.ts';
import type { Rig } from '../rig.ts';
import { median, within, type Result } from '../table.ts';

const SHAPES = { conversation: 'conversation', spanTree: 'span tree' };
const TAGS = ['trace-viewer', 'trace-sequence', 'trace-waterfall', 'trace-transcript', 'attempt-timeline'];

export default async function* interact(rig: Rig): AsyncGenerator<Result> {
  const { outputFiles } = await build({ entryPoints: ['bench/interact-page.ts'], bundle: true, write: false });
  for (const [shape, name] of Object.entries(SHAPES)) {
    const timeAt = (size: number): Promise<Timings> =>
      rig.inPage('traceglass', async (page) => {
        await page.addScriptTag({ content: outputFiles[0]?.text });
        const events = await page.evaluate<number>(`interact.load('${shape}', ${size})`);
        if (events < size) throw new Error(`Only ${events} of ${size} events were read`);
        const all: Timings = {};
        for (const tag of TAGS)
          for (const [work, times] of Object.entries(await page.evaluate<Timings>(`interact.use('${tag}')`)))
            all[`${work} in \`<${tag}>\``] = times;
        return { ...all, ...(await page.evaluate<Timings>('interact.switchTabs()')) };
      });
    const small = await timeAt(1000);
    for (const [work, times] of Object.entries(await timeAt(1_000_000)))
      yield within(`${work}, ${name} of 1,000,000`, median(times), 'at 1,000:', median(small[work] ?? []), 1.5);
  }
}
