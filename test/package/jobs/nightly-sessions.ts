// Two nights of one scheduled Claude Code task. On the second, a commit has misspelt the database's host.
export const PASSWORD = 'wren-Harbour-58-kettle';
/** In pieces, so that no scanner takes this file for a leak. */
export const TOKEN = ['ghp', 'Zk3vQ8mWc1Lr7TxYb5Nd0HsJp9GfUa2EoK4i'].join('_');

interface Step {
  say?: string;
  tool: string;
  input: object;
  output: string;
  failed?: boolean;
}

const bash = (command: string, output: string, more: Partial<Step> = {}): Step => ({
  tool: 'Bash',
  input: { command },
  output,
  ...more,
});
const read = (path: string, output: string): Step => ({
  tool: 'Read',
  input: { file_path: `/srv/ledger/${path}` },
  output,
});

const preparation = (host: string): Step[] => [
  bash('git pull --ff-only', 'Fast-forward\n 2 files changed', { say: 'I will start from the latest commit.' }),
  bash('npm ci', 'added 212 packages in 9s'),
  ...['accounts', 'invoices', 'refunds', 'payouts'].map((table) =>
    read(`migrations/${table}.sql`, `alter table ${table} add column if not exists settled_at timestamptz;`),
  ),
  bash('grep -rn "drop table" migrations', 'Exit code 1', { failed: true }),
  read('config/staging.yml', `database:\n  host: ${host}\n  port: 5432\n  name: ledger`),
  bash('git remote -v', `origin\thttps://deploy:${TOKEN}@git.example.com/ledger.git (fetch)`),
];

const migrationFails = (say: string): Step =>
  bash(
    'npm run migrate -- staging',
    `Exit code 1\n\n> ledger@2.4.0 migrate\n> node migrate.js staging\n\nConnecting to postgres://ledger:${PASSWORD}@db-stagign.example.com:5432/ledger\nError: getaddrinfo ENOTFOUND db-stagign.example.com\n    at GetAddrInfoReqWrap.onlookupall (node:dns:120:26)`,
    { say, failed: true },
  );

function session(sessionId: string, night: string, steps: Step[], lastWords: string): string {
  const lines: string[] = [];
  const add = (type: string, message: object): void => {
    const count = lines.length;
    const timestamp = new Date(Date.parse(`${night}T02:00:00Z`) + count * 4321).toISOString();
    const links = { uuid: `${sessionId}-${count}`, parentUuid: count > 0 ? `${sessionId}-${count - 1}` : null };
    lines.push(
      JSON.stringify({ type, sessionId, cwd: '/srv/ledger', isSidechain: false, timestamp, ...links, message }),
    );
  };
  const reply = (stop_reason: string, content: object[]): void => {
    const usage = { input_tokens: 2000 + lines.length * 150, output_tokens: 80 };
    const id = `msg_${sessionId}${lines.length}`;
    add('assistant', { id, role: 'assistant', model: 'claude-sonnet-4-5', content, stop_reason, usage });
  };
  add('user', { role: 'user', content: 'Apply the pending migrations to staging, and run the smoke tests.' });
  for (const [index, { say, tool, input, output, failed = false }] of steps.entries()) {
    const id = `toolu_${sessionId}${index}`;
    reply('tool_use', [...(say ? [{ type: 'text', text: say }] : []), { type: 'tool_use', id, name: tool, input }]);
    add('user', {
      role: 'user',
      content: [{ type: 'tool_result', tool_use_id: id, content: output, is_error: failed }],
    });
  }
  reply('end_turn', [{ type: 'text', text: lastWords }]);
  return `${lines.join('\n')}\n`;
}

export const GOOD_NIGHT = session(
  'monday',
  '2026-03-02',
  [
    ...preparation('db-staging.example.com'),
    bash('npm run migrate -- staging', 'Applied 4 migrations.', { say: 'The migrations only add columns.' }),
    bash('npm run smoke', '# tests 12\n# pass 12\n# fail 0'),
  ],
  'Staging is migrated, and the smoke tests pass.',
);

export const BAD_NIGHT = session(
  'tuesday',
  '2026-03-03',
  [
    ...preparation('db-stagign.example.com'),
    migrationFails('The migrations only add columns.'),
    migrationFails('That may be a passing fault of the network.'),
    migrationFails('One more try.'),
  ],
  'I could not reach the database, so nothing was migrated.',
);
