import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { build } from 'esbuild';
import { npm } from '../../scripts/hosts/npm.ts';
import { listTags } from '../../scripts/manifest/analyze.ts';
import { installedProject, packedTarball } from './installed.ts';
import { runModule, scratchFolder } from './support.ts';

const CLI_ONLY = /(?:^|\/)(?:src\/node|node_modules\/(?:commander|ws))\//;
/** These are made of other elements, and so bring them along. */
const COMPOSITES = ['run-inspector', 'trace-viewer'];

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
const tags = listTags();
const entries = Object.entries(readJson('package.json').exports)
  .filter(([path, target]) => target !== null && !path.endsWith('.json') && !path.startsWith('./dist/'))
  .flatMap(([path]) => (path.endsWith('*') ? tags.map((tag) => path.replace('*', tag)) : path))
  .map((path) => path.replace('.', 'traceglass'));

describe('the tarball', () => {
  const folder = scratchFolder();
  const project = installedProject();
  const dist = join(project, 'node_modules/traceglass/dist');
  const tarball = packedTarball();

  const shipped = (ending: string): string[] =>
    readdirSync(dist, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith(ending))
      .map((path) => join(dist, path));

  /** The files of which something ends up in a browser's bundle. */
  async function bundled(contents: string): Promise<string[]> {
    const { metafile } = await build({
      stdin: { contents, resolveDir: project },
      absWorkingDir: project,
      bundle: true,
      format: 'esm',
      metafile: true,
      write: false,
    });
    return Object.values(metafile.outputs)
      .flatMap(({ inputs }) => Object.entries(inputs))
      .flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? path : []));
  }

  const tagsIn = (files: string[], file: (tag: string) => string): string[] =>
    tags.filter((tag) => files.some((path) => path.endsWith(`components/${tag}/${file(tag)}.js`)));
  const classesIn = (files: string[]) => tagsIn(files, (tag) => tag);
  const registrationsIn = (files: string[]) => tagsIn(files, () => 'index');

  it('passes publint', () => {
    assert.match(npm('.', ['exec', '--no', '--', 'publint', 'run', tarball, '--strict']), /All good/);
  });

  it('passes attw', () => {
    const options = [
      '--profile',
      'esm-only',
      '--entrypoints',
      ...entries.map((entry) => entry.replace('traceglass', '.')),
    ];
    assert.doesNotThrow(() => npm('.', ['exec', '--no', '--', 'attw', tarball, ...options]));
  });

  for (const entry of entries) {
    it(`imports ${entry} in bare Node`, () => {
      assert.equal(runModule(project, `await import('${entry}'); console.log(typeof document);`), 'undefined');
    });
  }

  it('imports the classic script in bare Node', () => {
    assert.equal(
      runModule(project, "await import('traceglass/dist/traceglass.js'); console.log(typeof document);"),
      'undefined',
    );
  });

  it('makes a report in bare Node, and from a bundle', async () => {
    const contents = `import { readTrace, toHtml } from 'traceglass';
      console.log(await toHtml(readTrace([{ role: 'user', content: 'Hello' }])));`;
    await build({
      stdin: { contents, resolveDir: project },
      bundle: true,
      format: 'esm',
      outfile: join(folder, 'bundle.mjs'),
    });
    const html = runModule(project, contents);
    assert.match(html, /<title>Hello<\/title>[^]*"traceglass\.js":\{"hash"/);
    assert.equal(runModule(folder, "await import('./bundle.mjs');"), html);
  });

  it('keeps its internals to itself', () => {
    const source = "await import('traceglass/elements/internal').catch(({ code }) => console.log(code));";
    assert.equal(runModule(project, source), 'ERR_PACKAGE_PATH_NOT_EXPORTED');
  });

  for (const tag of tags.filter((each) => !COMPOSITES.includes(each))) {
    it(`bundles and registers <${tag}> alone`, async () => {
      const files = await bundled(`import 'traceglass/elements/${tag}';`);
      assert.deepEqual([classesIn(files), registrationsIn(files)], [[tag], [tag]]);
    });
  }

  it('registers every element from traceglass/elements, and none from its classes', async () => {
    assert.deepEqual(registrationsIn(await bundled("import 'traceglass/elements';")), tags);
    const files = await bundled("export * from 'traceglass/elements/classes';");
    assert.deepEqual([classesIn(files), registrationsIn(files)], [tags, []]);
  });

  it('bundles only the React wrappers that are used', async () => {
    const files = await bundled("export { RunList } from 'traceglass/react';");
    assert.deepEqual([classesIn(files), registrationsIn(files)], [['run-list'], ['run-list']]);
  });

  it('bundles no element with the library or the Vue entry', async () => {
    const files = await bundled("export * from 'traceglass'; export * from 'traceglass/vue';");
    assert.deepEqual(
      files.filter((path) => /\/(?:components|lit[^/]*)\//.test(path)),
      [],
    );
  });

  it('gives a browser nothing that only the CLI needs', async () => {
    const sourcesOf = (maps: string[]): string[] => maps.flatMap((path) => readJson(path).sources);
    const maps = shipped('.js.map');
    const isCli = (path: string) => path.startsWith(join(dist, 'src/node'));
    const forPages = entries.filter((entry) => !/\/(runtime|register|vite|replay)$/.test(entry));
    const files = [
      ...(await bundled(forPages.map((entry, index) => `export * as entry${index} from '${entry}';`).join(''))),
      ...sourcesOf(maps.filter((path) => !isCli(path))),
    ];
    assert.ok(files.some((path) => path.endsWith('src/read-trace.ts')));
    assert.deepEqual(
      files.filter((path) => CLI_ONLY.test(path)),
      [],
    );
  });

  it('has modules for CDNs that import only each other', async () => {
    const cdn = join(dist, 'cdn');
    const entryPoints = ['elements', 'stores', ...tags].map((name) => join(cdn, `${name}.js`));
    const { metafile } = await build({
      entryPoints,
      absWorkingDir: cdn,
      outdir: 'out',
      bundle: true,
      splitting: true,
      format: 'esm',
      metafile: true,
      write: false,
    });
    assert.deepEqual(
      Object.keys(metafile.inputs).sort(),
      readdirSync(cdn)
        .filter((name) => name.endsWith('.js'))
        .sort(),
    );
  });

  it('has source maps that carry their sources', () => {
    for (const script of ['traceglass.js', 'cdn/trace-sequence.js', 'src/read-trace.js', 'src/node/cli/main.js']) {
      assert.match(readFileSync(join(dist, script), 'utf8'), /sourceMappingURL=/, script);
    }
    for (const script of shipped('.js')) {
      const name = /\n\/\/# sourceMappingURL=(.*)\s*$/.exec(readFileSync(script, 'utf8'))?.[1];
      if (name === undefined) continue;
      const { sources, sourcesContent } = readJson(join(dirname(script), name));
      assert.equal(sourcesContent.filter((text: unknown) => typeof text === 'string').length, sources.length, script);
    }
  });

  it('has a manifest whose modules are all there', () => {
    const { modules } = readJson(join(dist, '..', readJson('package.json').customElements));
    assert.ok(modules.length > tags.length);
    for (const { path } of modules) assert.ok(existsSync(join(dist, '..', path)), path);
  });
});
