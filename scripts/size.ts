// `npm run size` weighs the built files, each gzipped by itself as a server sends it, and fails if a budget is exceeded.
import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build, type ImportKind } from 'esbuild';

const ENTRY = 'dist/cdn/trace-sequence.js';
const CLASSIC_SCRIPT = 'dist/traceglass.js';
const KILOBYTE = 1000;

if (![ENTRY, CLASSIC_SCRIPT].every(existsSync)) {
  console.error('There is nothing to weigh. Run `npm run build` first.');
  process.exit(2);
}

const { metafile } = await build({ entryPoints: [ENTRY], bundle: true, format: 'esm', metafile: true, write: false });

function importsOf(file: string, wanted: ImportKind): string[] {
  return (metafile.inputs[file]?.imports ?? []).filter(({ kind }) => kind === wanted).map(({ path }) => path);
}

function withStaticImports(entries: string[]): string[] {
  const files = new Set(entries);
  for (const file of files) for (const path of importsOf(file, 'import-statement')) files.add(path);
  return [...files];
}

function holds(file: string, source: string): boolean {
  if (!existsSync(`${file}.map`)) return false;
  const { sources } = JSON.parse(readFileSync(`${file}.map`, 'utf8')) as { sources: string[] };
  return sources.some((path) => path.endsWith(source));
}

const firstLoad = withStaticImports([ENTRY]);

function withChunkOf(source: string): string[] {
  const files = firstLoad
    .flatMap((file) => importsOf(file, 'dynamic-import'))
    .map((chunk) => withStaticImports([ENTRY, chunk]))
    .find((loaded) => loaded.some((file) => holds(file, source)));
  if (files === undefined) throw new Error(`No chunk holds ${source}.`);
  return files;
}

/** All that a page needs before it can draw a long log of a format: that is its reader, the masks and the virtualizer. */
function withReader(format: string): string[] {
  const needed = [
    `src/formats/${format}/index.ts`,
    'components/internal/screen-masker.ts',
    'components/internal/list/row-layout.ts',
  ];
  return [...new Set(needed.flatMap(withChunkOf))];
}

const rows = [
  { page: '<trace-sequence> and detection of every format', files: firstLoad, budget: 60 },
  { page: '  drawing an OpenAI chat', files: withReader('openai-chat') },
  { page: '  drawing a Claude Code log', files: withReader('claude-code') },
  { page: '  drawing an OTLP trace', files: withReader('otlp') },
  { page: 'The classic script, with every element', files: [CLASSIC_SCRIPT], budget: 150 },
  { page: '  with the readers that it loads on first use', files: [CLASSIC_SCRIPT, 'dist/traceglass-formats.js'] },
  { page: '  with all that it can load, as one file', files: ['dist/traceglass.all.js'] },
];

function print(page: string, ...cells: (string | number)[]): void {
  console.log(`${page.padEnd(48)}${cells.map((cell) => String(cell).padStart(8)).join('')}`.trimEnd());
}

print('Minified and gzipped', 'Files', 'kB', 'Budget');
for (const { page, files, budget } of rows) {
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / KILOBYTE;
  const isOver = budget !== undefined && size >= budget;
  print(page, files.length, size.toFixed(1), budget ?? '', isOver ? 'OVER' : '');
  if (isOver) process.exitCode = 1;
}
