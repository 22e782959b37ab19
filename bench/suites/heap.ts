import { build } from 'esbuild';
import { generatedFormats } from '../generators.ts';
import type { Rig } from '../rig.ts';
import type { Result } from '../table.ts';

const EVENTS = 100_000;
const GOAL = 1.5;

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(0)} MB`;

/** The bytes that a call leaves in use, large strings outside the heap proper included, and what it returns. */
function retainedBy(rig: Rig, script: string, call: string): Promise<[bytes: number, count: number]> {
  return rig.inPage('traceglass', async (page) => {
    const session = await page.context().newCDPSession(page);
    const inUse = async (): Promise<number> => {
      // The engine holds on to the subject of the latest match.
      await page.evaluate('/x/.test("x")');
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
      return usedSize + backingStorageSize;
    };
    await page.addScriptTag({ content: script });
    const before = await inUse();
    const count = await page.evaluate<number>(call);
    return [(await inUse()) - before, count];
  });
}

export default async function* heap(rig: Rig, wanted: readonly string[]): AsyncGenerator<Result> {
  const { outputFiles } = await build({
    entryPoints: ['bench/heap-page.ts'],
    bundle: true,
    write: false,
    target: 'es2022',
    external: ['../lazy/*'],
  });
  const script = outputFiles[0]?.text ?? '';
  const named = generatedFormats.filter((format) => wanted.includes(format));
  for (const format of named.length > 0 ? named : generatedFormats) {
    const url = rig.input(format, EVENTS);
    const [floor] = await retainedBy(rig, script, `holding.parse('${url}')`);
    const [ours, events] = await retainedBy(rig, script, `holding.read('${url}')`);
    if (events < 0.99 * EVENTS) throw new Error(`Only ${events} events of ${format} were read`);
    yield {
      work: `Heap after loading ${format}, 100,000 events`,
      ours: megabytes(ours),
      other: `parsed JSON ${megabytes(floor)}`,
      ratio: `${(ours / floor).toFixed(2)}x`,
      goal: `at most ${GOAL}x`,
      met: ours <= GOAL * floor,
    };
  }
}
