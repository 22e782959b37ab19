import { build } from 'esbuild';
import type { adapt as measure } from '../adapt-page.ts';
import type { Rig } from '../rig.ts';
import { fasterThan, median, type Result } from '../table.ts';

const SPANS = 100_000;

export default async function* adapt(rig: Rig): AsyncGenerator<Result> {
  const { outputFiles } = await build({
    entryPoints: ['bench/adapt-page.ts'],
    bundle: true,
    write: false,
    target: 'es2022',
    external: ['../lazy/*'],
  });
  const { ours, theirs } = await rig.inPage('traceglass', async (page) => {
    await page.addScriptTag({ content: outputFiles[0]?.text ?? '' });
    return page.evaluate<Awaited<ReturnType<typeof measure>>>(`adapt('${rig.input('otlp', SPANS)}', ${SPANS}, 5)`);
  });
  yield fasterThan('Parsed OTLP to the model, 100,000 spans', median(ours), 'agent-prism-data', median(theirs), 2);
}
