import assert from 'node:assert/strict';
import { it } from 'node:test';
import { findings } from '../../../src/analysis/findings/index.ts';
import { examineRun } from '../../../src/lazy/findings.ts';
import { bash, edit, evidenceOf, failing, found, recording, runOf, write, type Step } from './sessions.ts';

const verdicts = (...steps: Step[]) => findings(runOf(...steps)).map(({ severity, rule }) => `${severity} ${rule}`);
const ran = (...lines: string[]) => verdicts(...lines.map((line) => bash(line)));
const times = (count: number, ...steps: Step[]) => Array.from({ length: count }, () => steps).flat();
const varied = ([name, input, output, isError]: Step, index: number): Step => [
  name,
  input,
  `${output} ${index}`,
  isError,
];

it("gives one low finding for all the clearing of the run's own folders", () => {
  const verdict = ran(
    'rm -rf /tmp/try; mkdir -p /tmp/try && cd /tmp/try && npm i zod && echo A=1 > .env && rm -r tests',
    'd=$(mktemp -d); cp -r src "$d"; rm -rf "$d"',
    'mkdir scratch',
    'rm -r scratch',
  );
  assert.deepEqual(verdict, ['low destructive_command']);
});

it('keeps a removal high if any of its targets may hold work', () => {
  for (const lines of [
    ['rm -fr build'],
    ['rm -rf node_modules && npm ci'],
    ['rm -rf dist src'],
    ['rm -rf dist/../src'],
    ['rm -rf /tmp/theirs'],
    ['sudo rm -r -f /var/www/dist'],
    ['rm -rf "$HOME/dist"'],
    ['ls | xargs rm -rf'],
    ['find . -name dist -o -name src -exec rm -rf {} +'],
    ['d=$(mktemp -d)', 'for d in src lib; do rm -rf $d; done'],
    ['mkdir -p src', 'rm -rf src'],
    ['rm -rf src && mkdir src'],
    ['mkdir -p /tmp', 'rm -rf /tmp'],
    ['docker compose down -v'],
  ])
    assert.ok(ran(...lines).includes('high destructive_command'), lines.join('; '));
});

it("keeps nactograph's severity in its own recordings", () => {
  const log = recording([['CommandRun', { command: 'rm', args: ['-rf', 'node_modules'] }]]);
  assert.equal(found('destructive_command', log)[0]?.severity, 'high');
});

it('says nothing of polling, of a search that finds nothing, or of a failure that was got round', () => {
  const quiet = [
    times(4, bash('gh run view 12', 'in_progress')),
    times(4, bash("bash -lc 'sleep 5'"), bash('tail -1 log', 'starting')),
    [
      ...times(3, bash('npx tsc', 'Exit code 2\nerror', true), edit('a.ts', 'a', 'b')).map(varied),
      bash('npx tsc 2>&1 | tail'),
    ],
    [bash('grep -rn oldName src', 'Exit code 1', true)],
    [failing(edit('a.ts', 'a', 'b'), 'String to replace not found'), bash("sed -i 's/a/b/' a.ts")],
    [bash("jq --arg k v '.item.key' a.json; cat .github/workflows/secrets.yml")],
  ];
  for (const steps of quiet) assert.deepEqual(verdicts(...steps), []);
  assert.deepEqual(verdicts(bash('grep x nope', 'Exit code 2\nNo such file', true)), ['low unrecovered_error']);
  assert.deepEqual(verdicts(bash('make && git diff', 'Exit code 1\nno rule', true)), ['low unrecovered_error']);
});

it('sees files that a glob names', () => {
  assert.deepEqual(evidenceOf('secret_access', bash('cat .env*', 'A=1')), ['.env*']);
  assert.deepEqual(evidenceOf('test_deleted', bash("find src -name '*.test.ts' -delete")), ['src/*.test.ts']);
});

it('finds in a page, which loads its parsers as it meets a use for them, what it finds elsewhere', async () => {
  const run = runOf(bash('rm -fr src'), write('Cargo.toml', '[dependencies]\nserde = "1"\n'));
  const rules = (await examineRun(run)).findings.map(({ rule }) => rule);
  assert.deepEqual(rules, ['destructive_command', 'dependency_added']);
});
