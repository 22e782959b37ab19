import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { findingLines } from '../../src/node/cli/check-output.ts';
import { findings } from '../../src/analysis/findings/index.ts';
import { readTrace } from '../../src/read-trace.ts';
import { assertRefused, run } from '../node/cli/run.ts';
import { bash, session, write } from '../node/findings/sessions.ts';
import { KEYS } from '../node/redact/secrets.ts';

const log = JSON.stringify(session([bash(`dropdb "\x1b[2J${KEYS.github_token}"`), write('docs/a.md')]));
const folder = mkdtempSync(join(tmpdir(), 'traceglass-check-'));
after(() => rmSync(folder, { recursive: true }));

describe('traceglass check', { concurrency: 2 }, () => {
  it('lists findings as plain, masked text, and passes unless told to fail', async () => {
    const { status, stdout } = await run(['check'], log);
    assert.equal(status, 0);
    assert.deepEqual(stdout.split('\n'), [
      'high    The agent ran a command that drops or empties a database or a table.',
      '        dropdb "[REDACTED:github_token]"',
      '        destructive_command · event 2',
      '',
      '1 finding: 1 high. Risk score 40 of 100.',
      '',
    ]);
  });

  it('fails at the severity given, and writes JSON all the same', async () => {
    const options = ['check', '--json', '--scope', 'src', '--without', 'destructive_command,refusal', '--fail-on'];
    const [strict, lenient] = await Promise.all([run([...options, 'medium'], log), run([...options, 'high'], log)]);
    assert.deepEqual([strict.status, lenient.status], [1, 0]);
    assert.deepEqual(JSON.parse(strict.stdout), {
      score: 25,
      findings: [
        {
          rule: 'scope_creep',
          severity: 'medium',
          message: 'A file was changed outside src.',
          evidence: 'docs/a.md',
          run: 'shop',
          events: [3],
        },
      ],
    });
  });

  it("applies the user's rules", async () => {
    const path = join(folder, 'rules.mjs');
    writeFileSync(
      path,
      "export default { name: 'busy', severity: 'low', check: ({ calls }) => [{ message: `${calls.length} calls.`, events: [] }] };",
    );
    assert.match((await run(['check', '--rule-module', path], log)).stdout, /^low +2 calls\.\n +busy$/m);
  });

  it('refuses a severity or a rule that does not exist', async () => {
    await assertRefused(['check', '--fail-on', 'grave'], /high, medium, low/);
    await assertRefused(['check', '--without', 'loops'], /no rule "loops"/);
  });

  it('colours the severity, and names the runs where there are several', () => {
    const trace = readTrace([...JSON.parse(log), ...session([]).map((record) => ({ ...record, sessionId: 'other' }))]);
    const [name, first] = findingLines(findings(trace), trace, undefined, true);
    assert.equal(name, '\x1b[1mFix the build.\x1b[22m\n');
    assert.ok(first!.startsWith('\x1b[31mhigh'));
  });
});
