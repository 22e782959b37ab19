import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { userProject } from '../installed.ts';
import { openPage, rowsOf, run, serving, shows, traceglass } from './support.ts';

// Ten of a thing are meant to earn the discount.
const LIBRARY = `export interface Line { item: string; pence: number; count: number }

function bulkDiscount(count: number): number {
  return count > 10 ? 0.1 : 0;
}

export class Invoice {
  readonly #lines: Line[] = [];

  add(line: Line): this {
    this.#lines.push(line);
    return this;
  }

  total(): number {
    return this.#lines.reduce((sum, { pence, count }) => sum + pence * count * (1 - bulkDiscount(count)), 0);
  }
}
`;

const MAIN = `import { Invoice } from './invoice.ts';

const invoice = new Invoice();
for (const [item, count] of Object.entries({ rye: 2, bun: 10, tart: 20 })) invoice.add({ item, pence: 100, count });
console.log(invoice.total());
`;

describe('turning a wrong value into a regression test', () => {
  const project = userProject({ 'src/invoice.ts': LIBRARY, 'src/main.ts': MAIN });
  const runTests = () =>
    run(project, process.execPath, '--test', '--test-reporter=spec', 'test/replays/replays.test.mjs');

  it('finds the call in the tree, and gets a test that fails until the library is put right', async (t) => {
    assert.equal(traceglass(project, ['trace', '--', 'node', 'src/main.ts']), '3000\n');

    const [url] = await serving(t, project, ['view', '.libtrace']);
    const page = await openPage(t, url!);
    await rowsOf(page, 'trace-waterfall', /bulkDiscount.*count: 10.*→\s*0\b/s).click();
    await shows(page, 'event-detail', /returned\s*0\b/);
    const [call] = /\b\d{15}\b/.exec(await page.locator('event-detail').ariaSnapshot())!;

    const options = ['--call', call, '--returns', '0.1', '--outDir', 'test/replays', '--test'];
    const failure = traceglass(project, ['replay', '.libtrace', ...options], 1);
    assert.match(failure, /tests 1\n[^]*bulkDiscount in src\/invoice\.ts does not do what was expected/);
    assert.match(failure, /- +returns: 0\.1\n *\+ +returns: 0\n/);

    // The test needs no trace, and finds the function wherever in its file that goes.
    rmSync(join(project, '.libtrace'), { recursive: true });
    writeFileSync(join(project, 'src/invoice.ts'), `// Prices are in pence.\n${LIBRARY.replace('> 10', '>= 10')}`);
    const fixed = runTests();
    assert.equal(fixed.status, 0, fixed.stdout);
    assert.match(fixed.stdout, /pass 1\n/);

    writeFileSync(join(project, 'src/invoice.ts'), LIBRARY);
    assert.equal(runTests().status, 1);
  });
});
