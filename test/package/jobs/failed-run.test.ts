import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { userProject } from '../installed.ts';
import { BAD_NIGHT, GOOD_NIGHT, PASSWORD, TOKEN } from './nightly-sessions.ts';
import { assertMasked, openPage, rowsOf, serving, shows, traceglass } from './support.ts';

const CAUSE = 'Error: getaddrinfo ENOTFOUND db-stagign.example.com';

describe('finding out why a run failed overnight', () => {
  const project = userProject({ 'good.jsonl': GOOD_NIGHT, 'bad.jsonl': BAD_NIGHT });

  it('in a terminal: the findings name the cause, the diff its source, and their events make the excerpt', () => {
    const findings = traceglass(project, ['check', 'bad.jsonl']);
    const [, evidence, event] = /All 3 attempts at Bash failed\.\n +(.*)\n.* events (\d+)/.exec(findings) ?? [];
    assert.equal(evidence, CAUSE);

    const diff = traceglass(project, ['diff', 'good.jsonl', 'bad.jsonl'], 1);
    assert.match(/^[-+~] .*/m.exec(diff)![0], /Read .*staging\.yml/);
    assert.match(diff, /- +host: db-staging\.example\.com\n +\+ +host: db-stagign\.example\.com/);

    assert.ok(traceglass(project, ['bad.jsonl', '--range', event!, '-f', 'text']).includes(CAUSE));
    const excerpt = traceglass(project, ['bad.jsonl', '--range', `17-${event}`, '-f', 'pr']);
    assert.ok(excerpt.includes(`\`Bash(npm run migrate -- staging)\` failed:\n\n\`\`\`text\n${CAUSE}`), excerpt);
    assert.match(excerpt, /\[REDACTED:github_token\]/);
    assert.doesNotMatch(excerpt, /npm ci|One more try/);
    assertMasked(findings + diff + excerpt, PASSWORD, TOKEN);
  });

  it('in the viewer: it opens on the cause, compares the nights, and copies a masked excerpt', async (t) => {
    const [url] = await serving(t, project, ['view', 'bad.jsonl', 'good.jsonl']);
    const viewport = { width: 1400, height: 1000 };
    const page = await openPage(t, url!, { viewport, permissions: ['clipboard-read', 'clipboard-write'] });
    await shows(page, 'event-detail', CAUSE);

    await page.getByRole('tab', { name: 'Compare' }).click();
    await rowsOf(page, 'trace-diff', /staging\.yml.*db-stagign.*db-staging/s).waitFor();
    await rowsOf(page, 'trace-diff', /Applied 4 migrations/)
      .getByText(`… ${CAUSE}`)
      .waitFor();

    await page.getByRole('tab', { name: 'Sequence' }).click();
    await rowsOf(page, 'trace-sequence', 'config/staging.yml').click();
    await rowsOf(page, 'trace-sequence', 'passing fault').click({ modifiers: ['Shift'] });
    await page.getByRole('button', { name: 'Export' }).click();
    await page.getByText('Copy as Markdown').click();
    await page.getByText('Copied').first().waitFor({ state: 'attached' });
    const excerpt = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(
      excerpt,
      /host: db-stagign[^]*\[REDACTED:github_token\][^]*ledger:\[REDACTED:url_password\][^]*ENOTFOUND/,
    );
    assert.doesNotMatch(excerpt, /npm ci|One more try/);
    assertMasked(excerpt + (await page.locator('body').ariaSnapshot()), PASSWORD, TOKEN);
  });
});
