import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { marked, type Token, type Tokens } from 'marked';
import { readTrace } from '../../../src/index.ts';
import { toPullRequest } from '../../../src/report/pull-request.ts';
import { code, columns, row, words } from '../../../src/report/pull-request/github-text.ts';
import { oneLine } from '../../../src/view/plain-text.ts';
import { becomes, recording, was } from '../screens/recordings.ts';
import { OPENAI_KEY } from '../redact/secrets.ts';
import { answered, awkwardText, called, conversationOf, openAiCall, said, SEEDED } from '../render/conversations.ts';
import { drawn } from '../render/drawn.ts';

const OWN_TOKENS = ['heading', 'paragraph', 'table', 'code', 'codespan', 'text', 'escape', 'strong', 'em', 'space'];
const OWN_HTML = /^(?:<details>\n<summary>Timeline: [\d,]+ steps?<\/summary>|<\/details>|<\/?sub>)\s*$/;
/** What GitHub makes a mention, a reference, an emoji, mathematics or a link of, outside code. */
const REFERENCE = /[@#$]|GH-\d|:\w+:|\/\/|www\./i;

const references = fc.constantFrom('@octocat', '#12', 'GH-12', 'a/b#1', ':tada:', '$x$', '\\|', '\\\\|', '|', '(', ')');
const hostileText = fc.array(fc.oneof(awkwardText, references), { maxLength: 5 }).map((pieces) => pieces.join(''));

function tokensOf(markdown: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  return tokens;
}

const tablesOf = (markdown: string) => marked.lexer(markdown).filter(({ type }) => type === 'table') as Tokens.Table[];
const textOf = ({ tokens }: Tokens.TableCell) => tokens.map((token) => (token as Tokens.Text).text).join('');
const cellsOf = (markdown: string) => tablesOf(markdown).map(({ rows }) => rows.map((cells) => cells.map(textOf)));
const diagramOf = (markdown: string) => (tokensOf(markdown).find(({ type }) => type === 'code') as Tokens.Code).text;

function session(calls: [name: string, args: object, result?: string][]) {
  const messages = calls.flatMap(([name, args, content = 'ok'], index) => [
    { role: 'assistant', tool_calls: [openAiCall(`c${index}`, name, args)] },
    { role: 'tool', tool_call_id: `c${index}`, content },
  ]);
  return readTrace([{ role: 'user', content: 'Fix the login' }, ...messages, { role: 'assistant', content: 'Fixed.' }]);
}

test('a summary has metrics, findings, files, a diagram and a timeline', async () => {
  const summary = toPullRequest(
    session([
      ['Bash', { command: 'npm test' }, 'Tests: 1 failed, 2 passed, 3 total'],
      ['Edit', { file_path: 'src/login.ts', old_string: 'a\n', new_string: 'b\nc\n' }],
      ['Edit', { file_path: 'src/login.ts', old_string: 'd\n', new_string: 'e\n' }],
      ['Bash', { command: `git push --force https://${OPENAI_KEY}@example.invalid/a.git main` }],
      ['Bash', { command: 'npm test' }, 'Tests: 3 passed, 3 total'],
    ]),
  );
  const [metrics, findings, files, timeline] = cellsOf(summary);
  const figures = Object.fromEntries(metrics!);
  assert.match(summary, /^## Fix the login\n/);
  assert.equal(figures['Files changed'], '1 (+3/-2)');
  assert.match(figures['Commands run'], /^3/);
  assert.equal(figures['Test runs'], '2 (1 failed, 1 passed; the last passed)');
  assert.match(figures['Risk score'], /^[1-9]\d+\/100$/);
  assert.ok(findings!.some(([severity, rule]) => severity === 'high' && rule === 'destructive_command'));
  assert.deepEqual(files, [['src/login.ts', 'modified', '+3/-2']]);
  assert.equal(timeline!.length, 12);
  assert.equal((await drawn(diagramOf(summary))).arrows.length, 12);
  assert.ok(!summary.includes(OPENAI_KEY.slice(8, 16)) && !summary.includes('Left out'));
});

test('a cell keeps its text, and its table its shape', () => {
  fc.assert(
    fc.property(hostileText, (text) => {
      const table = `${columns('A', 'B', 'C')}\n${row(code(text, 1000), words(text, 1000), 'end')}`;
      const expected = oneLine(text)
        .replace(/[\p{Surrogate}\ufffe\uffff]/gu, '\ufffd')
        .replace(/ /g, '');
      const [[cells]] = cellsOf(table) as [[string[]]];
      assert.deepEqual(
        cells.map((cell) => cell.replace(/ /g, '')),
        [expected, expected, 'end'],
      );
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

test('trace text is no markup, and outside code no mention or reference', () => {
  fc.assert(
    fc.property(hostileText, (text) => {
      const events = [
        said(text),
        { ...called('bash', { command: `rm -rf /${text}` }), model: text, actor: text },
        answered(text, text, 'c1', true),
        called(text, `{${text}`, 'c2'),
        { kind: 'file_change' as const, change: 'deleted' as const, path: `${text}.test.ts` },
      ];
      const tokens = tokensOf(toPullRequest(conversationOf(...events), { title: text, redact: false }));
      for (const { type, raw } of tokens) {
        if (type === 'html') assert.match(raw, OWN_HTML);
        else assert.ok(OWN_TOKENS.includes(type), raw);
        if (type === 'text') assert.doesNotMatch(raw, REFERENCE);
      }
      assert.equal(tokens.filter(({ type }) => type === 'table').length, 4);
      const headings = tokens.filter(({ type, raw }) => type === 'heading' && raw.trim() !== '### Errors');
      assert.equal(headings.length, 4);
    }),
    { ...SEEDED, numRuns: 150 },
  );
});

test('a long run fits any limit, keeps both its ends, and counts what is left out', () => {
  const name = (index: number) => `${'|`é'.repeat(40)}${index}.test.ts`;
  const events = Array.from({ length: 600 }, (_, index) => ({
    kind: 'file_change' as const,
    change: 'deleted' as const,
    path: name(index),
  }));
  const conversation = conversationOf(said('Begin'), ...events, said('Finished', 'assistant'));
  for (const limit of [undefined, 4000, 20_000]) {
    const summary = toPullRequest(conversation, { limit, title: '`| '.repeat(200), redact: false });
    const size = Buffer.byteLength(summary);
    assert.ok(size < (limit ?? 65_536) && size > 0.85 * (limit ?? 65_536), `${size}`);
    const files = cellsOf(summary).find(([first]) => first![1] === 'deleted') ?? [];
    assert.match(summary, new RegExp(`Left out for space: ${600 - files.length} (more )?files`));
    assert.match(summary, /Begin[^]*Left out for space: \d+ steps[^]*Finished/);
  }
  assert.throws(() => toPullRequest(conversation, { limit: 100 }), /from 4,000 up/);
});

test('a moved file is one row', () => {
  const trace = session([['Bash', { command: 'mv src/old.ts src/new.ts' }]]);
  const rows = cellsOf(toPullRequest(trace))
    .flat()
    .filter(([path]) => /^src\/\w+\.ts$/.test(path));
  assert.deepEqual(rows, [['src/old.ts', 'moved to src/new.ts', '']]);
});

test('a line that a recording changed twice counts once', () => {
  const steps = [was('a.txt', 'one\nend\n'), becomes('a.txt', 'two\nend\n'), becomes('a.txt', 'three\nend\n')];
  assert.match(toPullRequest(readTrace(recording(...steps))), /`a.txt` \| modified \| \+1\/-1 /);
});

test('the latest errors are quoted from their cause, masked and once each', () => {
  const failed = (id: string, command: string, text: string) => [
    called('bash', { command }, id),
    answered('bash', text, id, true),
  ];
  const events = [
    ...['a', 'b', 'c'].flatMap((id) => failed(id, `make ${id}`, `No rule for ${id}`)),
    ...['d', 'e'].flatMap((id) =>
      failed(id, 'deploy', `Starting\nError: ${OPENAI_KEY} was refused\n${'  at send\n'.repeat(99)}`),
    ),
    ...failed('f', 'grep a', 'Exit code 1'),
  ];
  const [section] = /### Errors[^]*?(?=\n\n###)/.exec(toPullRequest(conversationOf(...events)))!;
  assert.match(
    section,
    /^### Errors\n\n`bash\(deploy\)` failed 2 times:\n\n```text\nError: \[REDACTED:\w+\] was refused\n( {2}at send\n){14}…\n```/,
  );
  assert.match(section, /No rule for c[^]*No rule for b\n```\n\n_Left out for space: 1 earlier error._$/);
});

test("an error that passed up through spans is quoted once, and a runtime's repair is not", () => {
  const span = (name: string) => ({
    kind: 'span' as const,
    type: 'other' as const,
    name,
    isError: true,
    error: 'Declined',
  });
  const step = (type: string, phase: string, text: string) => ({
    kind: 'step' as const,
    type,
    phase,
    text,
    isError: true,
  });
  const events = [
    span('order'),
    span('charge'),
    step('repair', 'repair', 'Try again'),
    step('run.failed', 'end', 'Gave up'),
  ];
  const [section] = /### Errors[^]*?(?=\n\n###)/.exec(toPullRequest(conversationOf(...events)))!;
  assert.deepEqual(section.match(/^`\w.*/gm), ['`run failed`:', '`charge` failed:']);
});
