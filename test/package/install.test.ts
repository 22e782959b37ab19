import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { launchBrowser } from '../../scripts/find-browser.ts';
import { npm } from '../../scripts/hosts/npm.ts';
import { startServer } from '../../scripts/serve.ts';
import { packedTarball } from './installed.ts';
import { newProject, quietPage, runModule, scratchFolder } from './support.ts';

/** A repository of the working tree as it stands, with nothing built. */
function gitUrl(folder: string): string {
  const repository = join(folder, 'repository');
  cpSync('.', repository, {
    recursive: true,
    filter: (path) => !['.git', '.cache', 'node_modules', 'dist', 'storybook-static'].includes(basename(path)),
  });
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'].flatMap((each) => [
    '-c',
    each,
  ]);
  for (const command of [['init'], ['add', '.'], ['commit', '--no-verify', '-m', 'Snapshot']]) {
    execFileSync('git', [...settings, ...command], { cwd: repository, stdio: 'pipe' });
  }
  return `git+${pathToFileURL(repository).href}`;
}

const WAYS: Record<string, (folder: string) => string[]> = {
  'the tarball, with scripts off and optional packages left out': () => [
    '--ignore-scripts',
    '--omit=optional',
    packedTarball(),
  ],
  'a git URL': (folder) => [gitUrl(folder)],
};

for (const [way, installArguments] of Object.entries(WAYS)) {
  describe(`installed from ${way}`, () => {
    const folder = scratchFolder();
    const project = join(folder, 'project');

    before(() => {
      newProject(project, installArguments(folder));
      cpSync('demo/examples/trip-planner.json', join(project, 'log.json'));
    });

    it('has a working CLI', () => {
      const traceglass = (...args: string[]) => npm(project, ['exec', '--no', '--', 'traceglass', ...args]);
      assert.equal(JSON.parse(traceglass('stats', 'log.json', '--json')).toolCalls, 5);
      assert.match(traceglass('log.json', '-f', 'svg'), /<svg[^]*find_trains/);
    });

    it('has a working library', () => {
      const source = `import { readFileSync } from 'node:fs';
        import { readTrace, toMermaid } from 'traceglass';
        console.log(toMermaid(readTrace(readFileSync('log.json', 'utf8'))));`;
      assert.match(runModule(project, source), /sequenceDiagram[^]*find_trains/);
    });

    it('has working elements, for a bundler, as a classic script and as modules', async (t) => {
      const stdin = { contents: "import 'traceglass/elements';", resolveDir: project };
      await build({ stdin, bundle: true, format: 'esm', outfile: join(project, 'bundle.js') });
      const server = await startServer({ root: project });
      const browser = await launchBrowser();
      const page = await quietPage(t, browser);
      try {
        for (const script of [
          'type="module" src="bundle.js"',
          'src="node_modules/traceglass/dist/traceglass.js"',
          'type="module" src="node_modules/traceglass/dist/cdn/elements.js"',
        ]) {
          const head = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script ${script}></script>`;
          writeFileSync(join(project, 'index.html'), `${head}<trace-viewer src="log.json"></trace-viewer>`);
          await page.goto(server.url);
          await page.locator('trace-sequence [part~=row]').getByText('Somewhere dry').waitFor();
        }
      } finally {
        await Promise.all([browser.close(), server.close()]);
      }
    });

    it('has the manifest and declarations, and brings neither React nor Vue', () => {
      const has = (path: string) => existsSync(join(project, 'node_modules', path));
      for (const path of ['custom-elements.json', 'src/index.d.ts', 'react/index.d.ts'])
        assert.ok(has(`traceglass/dist/${path}`), path);
      assert.deepEqual(['react', 'vue'].filter(has), []);
    });
  });
}
