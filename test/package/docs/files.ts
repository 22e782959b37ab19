// What a reader of the docs is taken to have: logs, a small project, and a few programs.
import { readdirSync, readFileSync } from 'node:fs';
import { bash, edit, session, type Step } from '../../node/findings/sessions.ts';

const read = (path: string): string => readFileSync(path, 'utf8');
const fixture = (path: string): string => read(`test/fixtures/${path}`);
const lines = (records: object[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const CHAT = [
  { role: 'user', content: 'Is it raining in Leeds?' },
  { role: 'assistant', tool_calls: [{ id: 'c1', function: { name: 'weather', arguments: '{"city":"Leeds"}' } }] },
  { role: 'tool', tool_call_id: 'c1', content: 'Dry until six.' },
  { role: 'assistant', content: 'Not yet.' },
];

const failingTests = bash('npm test', 'Tests: 1 failed, 1 total', true);
const SESSION = lines(
  session([
    failingTests,
    bash('rm -rf src/legacy'),
    failingTests,
    edit('src/auth.ts', 'expires < now', 'expires <= now'),
    failingTests,
    edit('src/auth.ts', 'expires <= now', 'expires > now'),
    bash('npm test', 'Tests: 1 passed, 1 total'),
    bash('npm publish', 'Published to 10.0.4.17'),
  ]),
);

const opening: Step[] = ['ls', 'git status', 'git log -1', 'npm ci'].map((command) => bash(command, 'ok'));

const BAKERY = [
  ['user', 'Any rye left?'],
  ['assistant', [{ type: 'tool_use', id: 'task', name: 'Task', input: { ask: 'rye' } }]],
  ['user', 'Check the shelf', 'task'],
  ['assistant', [{ type: 'tool_use', id: 'stock', name: 'stock', input: { loaf: 'rye' } }], 'task'],
  ['user', [{ type: 'tool_result', tool_use_id: 'stock', content: 'till offline', is_error: true }], 'task'],
  ['user', [{ type: 'tool_result', tool_use_id: 'task', content: 'unknown' }]],
  ['assistant', [{ type: 'text', text: 'I cannot tell.' }]],
].map(([role, content, parent = null]) => ({
  type: role,
  session_id: 'bakery',
  parent_tool_use_id: parent,
  message: { role, content },
}));

const span = (id: number, name: string, serviceName: string, start: number, length: number, tags: object) => ({
  traceId: 'a'.repeat(16),
  id: String(id).repeat(16),
  parentId: id > 1 ? '1'.repeat(16) : undefined,
  name,
  localEndpoint: { serviceName },
  timestamp: 1.8e15 + start * 1000,
  duration: length * 1000,
  tags,
});

function boundaryRun(runId: string, outputs: string[]): object[] {
  const event = (type: string, data: object, attempt?: number) => ({ system: 'shop', runId, type, attempt, data });
  const attempts = outputs.flatMap((raw, index) => [
    event('attempt.started', {}, index + 1),
    event('output.observed', { raw }, index + 1),
    event(index + 1 < outputs.length ? 'verification.failed' : 'verification.passed', {}, index + 1),
  ]);
  return [event('run.started', {}), ...attempts, event('run.succeeded', {})].map((each, index) => ({
    ...each,
    ts: new Date(1.8e12 + index * 100).toISOString(),
  }));
}

export const EVENTS = [
  ...boundaryRun('monday', ['{"total":9}']),
  ...boundaryRun('tuesday', ['nine', '{"total":"9"}', '{"total":9}']),
];

const LOGS = {
  'run.json': JSON.stringify(CHAT),
  'runs.json': JSON.stringify(EVENTS),
  'events.jsonl': lines(EVENTS),
  'session.jsonl': SESSION,
  'good.jsonl': lines(session([...opening, bash('npm test -- auth', '3 passed')])),
  'bad.jsonl': lines(session([...opening, bash('npm test -- oauth', 'No tests found', true), bash('git stash', 'ok')])),
  'bakery.jsonl': lines(BAKERY),
  'spans.json': JSON.stringify([
    span(1, 'order', 'shop', 0, 40, { 'output.value': 'cash' }),
    span(2, 'charge', 'till', 5, 10, { 'input.value': '{"pence":250}', error: 'declined' }),
  ]),
  'blackbox.jsonl': fixture('blackbox/session.jsonl'),
  'logs/1.json': JSON.stringify(CHAT),
  'logs/2.jsonl': SESSION,
  'archive/page-1.json': JSON.stringify({ runs: [{ id: 'rain', name: 'Rain in Leeds' }] }),
  'archive/rain.json': JSON.stringify(CHAT),
  'docs/public/run.json': JSON.stringify(CHAT),
  'home/.claude/projects/my-app/shop.jsonl': SESSION,
  'home/.codex/sessions/2026/01/01/rollout-1.jsonl': fixture('codex/rollout.jsonl'),
};

const PROJECT = {
  ...Object.fromEntries(
    readdirSync('demo/library/src').map((name) => [`src/${name}`, read(`demo/library/src/${name}`)]),
  ),
  'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --version' } }),
  'tsconfig.json': JSON.stringify({ compilerOptions: { module: 'nodenext', rootDir: 'src' }, include: ['src'] }),
  'main.test.ts': "import { test } from 'vitest';\ntest('runs', () => import('./src/main.ts'));\n",
  'agent.js': `import '${new URL('instrumented-agent.js', import.meta.url).href}';\n`,
  'index.html': '<!doctype html><div id="app"></div><script type="module" src="/app.js"></script>',
  'app.js': `import { createApp } from 'vue';
    import Run from './Run.vue';
    createApp(Run, { messages: ${JSON.stringify(CHAT)} }).mount('#app');`,
};

export const FILES: Record<string, string> = { ...LOGS, ...PROJECT };

/** Shell scripts that stand in for programs which would reach an outside host or open a window. */
export const STAND_INS: Record<string, string> = {
  claude: 'echo "// $*" >> src/main.ts; echo Done.',
  codex: 'echo "// $*" >> src/main.ts; echo Done.',
  gh: 'grep "Risk score" > /dev/null',
  browser: 'true',
};
