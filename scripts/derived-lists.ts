// Lists that follow from another, so that a format or an element is named by hand only once.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { builtInFormats } from '../src/formats/index.ts';
import type { Format } from '../src/read/format.ts';

const note = (source: string): string => `// Written by \`npm run generate\`, from ${source}.`;

async function exportedName(file: string, id: string): Promise<string> {
  const exported = (await import(pathToFileURL(resolve(file)).href)) as Record<string, Partial<Format> | undefined>;
  const name = Object.keys(exported).find((key) => exported[key]?.id === id);
  if (name === undefined) throw new Error(`${file} does not export what src/formats/index.ts lists for its folder.`);
  return name;
}

async function namesOf({ id }: Format): Promise<{ id: string; detector: string; reader: string }> {
  return {
    id,
    detector: await exportedName(`src/formats/${id}/detect.ts`, id),
    reader: await exportedName(`src/formats/${id}/index.ts`, id),
  };
}

async function lazyFormats(): Promise<string[]> {
  const formats = await Promise.all(builtInFormats.map(namesOf));
  return [
    note('index.ts'),
    "import type { LazyFormat } from '../read/format.ts';",
    ...formats.map(({ id, detector }) => `import { ${detector} } from './${id}/detect.ts';`),
    '',
    '/** For a page or a short command, which loads only the readers that its logs need. */',
    'export const lazyFormats: readonly LazyFormat[] = [',
    ...formats.map(
      ({ id, detector, reader }) =>
        `{ ...${detector}, load: async () => (await import('./${id}/index.ts')).${reader} },`,
    ),
    '];',
  ];
}

function registrations(): string[] {
  const classes = readFileSync('components/classes.ts', 'utf8').matchAll(/^export \{.*\} from '\.\/([\w-]+)\//gm);
  const imports = [...classes].map(([, tag]) => `import './${tag}/index.ts';`);
  return [note('classes.ts'), ...imports, '', "export * from './classes.ts';"];
}

/** What each derived file should hold, by its path. */
export async function derivedLists(): Promise<Map<string, string>> {
  const lists = new Map<string, string>();
  const written = { 'src/formats/lazy.ts': await lazyFormats(), 'components/index.ts': registrations() };
  for (const [filepath, lines] of Object.entries(written))
    lists.set(filepath, await format(lines.join('\n'), { ...(await resolveConfig(filepath)), filepath }));
  return lists;
}
