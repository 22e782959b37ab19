// `npm run bench` prints the figures in docs/performance.md. Name suites, and formats, to run only those: `-- read otlp`.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename } from 'node:path';
import { Rig } from './rig.ts';
import { TABLE_HEAD, tableRow, type Result } from './table.ts';

/** Each file in `suites/` exports one. */
type Suite = (rig: Rig, wanted: readonly string[]) => AsyncIterable<Result> | Iterable<Result>;

const SUITES = new URL('suites/', import.meta.url);
const wanted = process.argv.slice(2);

const rig = await Rig.start();
try {
  console.log(
    `Chromium ${rig.browser.version()}, ${cpus().length} cores of ${cpus()[0]?.model.trim()}\n\n${TABLE_HEAD}`,
  );
  for (const file of readdirSync(SUITES)) {
    if (wanted.length > 0 && !wanted.includes(basename(file, '.ts'))) continue;
    const { default: suite } = (await import(new URL(file, SUITES).href)) as { default: Suite };
    try {
      for await (const result of suite(rig, wanted)) console.log(tableRow(result));
    } catch (error) {
      // A run is long, so one suite's failure must not cost the others.
      console.error(`${file} failed:`, error);
      process.exitCode = 1;
    }
  }
} finally {
  await rig.close();
}
