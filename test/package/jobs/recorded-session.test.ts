import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { Locator, Page } from 'playwright-core';
import { userProject } from '../installed.ts';
import { TOKEN } from './nightly-sessions.ts';
import { assertMasked, binOf, openPage, rowsOf, run, shows, USER_ENV } from './support.ts';

const FILES = {
  '.gitignore': 'node_modules\n',
  'package.json': '{\n  "type": "module",\n  "scripts": {\n    "test": "node --test"\n  }\n}\n',
  'src/total.js': 'export const total = (prices) => prices.reduce((sum, price) => sum + price);\n',
  'test/total.test.js': `import assert from 'node:assert/strict';
import test from 'node:test';
import { total } from '../src/total.js';
test('adds prices', () => assert.equal(total([2, 3]), 5));
`,
  'work.sh': `sed -i 's/(prices)/(prices, off)/; s/price);/price) - off;/' src/total.js
npm test
sed -i 's/off) =>/off = 0) =>/' src/total.js
npm test
npm pkg set dependencies.ms=^2.1.3
echo "Deploying with $DEPLOY_KEY"
seq 1 200
`,
};

const hasFocus = (target: Locator): Promise<boolean> => target.evaluate((element) => element.matches(':focus'));

async function pressUntil(page: Page, key: string, target: Locator): Promise<void> {
  for (let presses = 0; !(await hasFocus(target)); presses++) {
    assert.ok(presses < 40, `${key} never reaches ${target}`);
    await page.keyboard.press(key);
  }
}

async function openTab(page: Page, name: string): Promise<void> {
  const tabs = page.locator('run-inspector [part~=tabs]');
  await pressUntil(page, 'Shift+Tab', tabs.getByRole('tab', { selected: true }));
  await pressUntil(page, 'ArrowRight', tabs.getByRole('tab', { name }));
  await tabs.getByRole('tab', { name, selected: true }).waitFor();
}

describe('recording a script and reviewing its report', { skip: process.platform !== 'linux' }, () => {
  const project = userProject(FILES);
  let screen: string;
  let folder: string;
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8');

  before(async () => {
    const git = 'git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false';
    assert.equal(run(project, 'sh', '-c', `git init -q && git add -A && ${git} commit -qnm Start`).status, 0);
    const line = `stty cols 100 rows 30; "${binOf(project)}" run -- sh work.sh`;
    const env = { ...USER_ENV, TERM: 'xterm-256color', DEPLOY_KEY: TOKEN, npm_config_update_notifier: 'false' };
    const terminal = spawn('script', ['-qec', line, '/dev/null'], { cwd: project, env });
    const [printed, [status]] = await Promise.all([text(terminal.stdout), once(terminal, 'close')]);
    assert.equal(status, 0, printed);
    screen = printed;
    folder = join(project, /The report is (\S+)\/blackbox-report\.html/.exec(screen)![1]!);
  });

  it('leaves the terminal and git as the script did, and stores the key nowhere', () => {
    assert.ok(screen.includes(`Deploying with ${TOKEN}`));
    assert.match(screen, /Recorded, with 2 findings: 1 high, 1 medium\./);
    assert.equal(run(project, 'git', 'status', '--short').stdout, ' M package.json\n M src/total.js\n');
    assertMasked(readdirSync(folder).map(read).join(), TOKEN);
  });

  it('sums it up for a pull request, with the counts that git gives', () => {
    const comment = read('blackbox-pr-comment.md');
    assert.match(comment, /Test runs \| 2 \(1 failed, 1 passed; the last passed\)/);
    assert.match(comment, /secret_access[^]*The dependency ms was added/);
    for (const line of run(project, 'git', 'diff', '--numstat').stdout.trim().split('\n')) {
      const [added, removed, path] = line.split('\t');
      assert.ok(comment.includes(`| \`${path}\` | modified | +${added}/-${removed} |`), `${line}\n${comment}`);
    }
  });

  it('has a report that is reviewed by keyboard alone', async (t) => {
    const page = await openPage(t, pathToFileURL(join(folder, 'blackbox-report.html')).href);
    const { keyboard } = page;
    await rowsOf(page, 'trace-sequence', 'fail 1').waitFor();

    await openTab(page, 'Findings');
    await pressUntil(page, 'Tab', page.locator('trace-findings').getByRole('list'));
    await keyboard.press('End');
    await shows(page, 'event-detail', 'The dependency ms was added');
    await keyboard.press('Home');
    await shows(page, 'event-detail', 'Deploying with [REDACTED:');

    await openTab(page, 'Files');
    await pressUntil(page, 'Tab', page.locator('trace-files').getByRole('listbox'));
    await keyboard.press('End');
    await shows(page, 'trace-files', '(prices, off = 0)');
    await keyboard.press('ArrowRight');
    await shows(page, 'trace-files', '(prices, off) =>');

    await openTab(page, 'Terminal');
    await rowsOf(page, 'trace-terminal', /^\d+$/).first().waitFor();
    await keyboard.press('/');
    await keyboard.type('NaN');
    const failure = rowsOf(page, 'trace-terminal', 'NaN').first();
    await shows(page, 'trace-terminal', /1 of \d+ matching lines/);
    const [line, frame] = await Promise.all([failure.boundingBox(), page.locator('trace-terminal').boundingBox()]);
    assert.ok(line!.y > frame!.y && line!.y < frame!.y + frame!.height, 'The match is out of sight');
    await keyboard.press('Escape');

    await pressUntil(page, 'Shift+Tab', page.getByRole('button', { name: 'Export' }));
    await keyboard.press('Enter');
    await pressUntil(page, 'Tab', page.getByRole('button', { name: 'Download as JSON' }));
    const [download] = await Promise.all([page.waitForEvent('download'), keyboard.press('Enter')]);
    // The report holds its data compressed, so this is where a key in it would show.
    const data = readFileSync(await download.path(), 'utf8');
    assert.match(data, /Deploying with \[REDACTED:/);
    assertMasked(data, TOKEN);
  });
});
