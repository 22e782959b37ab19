/** A log that never ends, in which each record is one event. */
export type EndlessLog = () => Generator<object, never>;

const START = Date.UTC(2026, 10, 12, 9, 30);
const MODULES = ['cart', 'checkout', 'invoices', 'search', 'sessions', 'shipping', 'stock'];

function clock(): (wait: number) => string {
  let now = START;
  return (wait) => new Date((now += wait)).toISOString();
}

/** One Claude Code session that mends one module after another. */
export function* codingSession(): Generator<object, never> {
  const after = clock();
  let count = 0;
  const record = (role: string, wait: number, content: unknown, rest?: object): object => ({
    type: role,
    parentUuid: count === 0 ? null : `r${count}`,
    uuid: `r${++count}`,
    sessionId: 'mend-the-suite',
    timestamp: after(wait),
    message: { role, content, ...rest },
  });
  const reply = (block: object): object =>
    record('assistant', 1400, [block], {
      id: `msg_${count}`,
      model: 'claude-sonnet-4-5',
      usage: { input_tokens: 12, cache_read_input_tokens: 9400, output_tokens: 60 },
    });
  const call = (name: string, input: object, wait: number, content: string, failed = false): object[] => {
    const id = `call_${count}`;
    return [
      reply({ type: 'tool_use', id, name, input }),
      record('user', wait, [{ type: 'tool_result', tool_use_id: id, content, is_error: failed }]),
    ];
  };

  for (let round = 0; ; round++) {
    const name = MODULES[round % MODULES.length] ?? '';
    const [file, test] = [`src/${name}.ts`, { command: `npm test -- ${name}` }];
    const [wrong, right] = ['index <= items.length', 'index < items.length'];
    yield record('user', 4000, `The ${name} tests fail. Find out why and fix it.`);
    yield* call('Bash', test, 3200, `FAIL test/${name}.test.ts\n  TypeError: item is undefined`, true);
    yield* call('Read', { file_path: file }, 80, `for (let index = 0; ${wrong}; index++) visit(items[index]);`);
    yield* call('Edit', { file_path: file, old_string: wrong, new_string: right }, 120, `Updated ${file}`);
    yield* call('Bash', test, 2900, `PASS test/${name}.test.ts (${8 + (round % 23)} tests)`);
    yield reply({ type: 'text', text: `A loop in \`${file}\` read **one item too many**. The tests pass now.` });
  }
}

/** Many short runs of a contract, some of which need a second or third attempt. */
export function* contractRuns(): Generator<object, never> {
  const after = clock();
  const maxAttempts = 3;
  for (let run = 1; ; run++) {
    const event = (type: string, wait: number, attempt: number | undefined, data: object): object => ({
      system: 'contract',
      runId: `invoice-${run}`,
      ts: after(wait),
      type,
      attempt,
      data,
    });
    const failures = [0, 1, 0, 0, 2, 0, maxAttempts][run % 7] ?? 0;
    const category = 'VALIDATION_ERROR';
    yield event('run.started', 900, undefined, { maxAttempts, metadata: { model: 'gpt-4o-mini' } });
    for (let attempt = 1; attempt <= Math.min(failures + 1, maxAttempts); attempt++) {
      const wait = 300 + ((run * 137) % 500);
      yield event('attempt.started', 0, attempt, { instructions: 'Extract the total as JSON.' });
      yield attempt > failures
        ? event('verification.passed', wait, attempt, { data: { total: run * 12 } })
        : event('verification.failed', wait, attempt, { category, issues: ['total: expected a number'] });
    }
    yield failures < maxAttempts
      ? event('run.succeeded', 0, undefined, { attempts: failures + 1 })
      : event('run.failed', 0, undefined, { attempts: maxAttempts, category });
  }
}

/** A recording of a script that rewrites one module after another. */
export function* recording(): Generator<object, never> {
  const after = clock();
  let count = 0;
  const entry = (type: string, payload: object): object => ({
    id: `evt_${++count}`,
    ts: after(400),
    sessionId: 'session_tidy',
    type,
    payload,
  });
  for (let round = 0; ; round++) {
    const path = round === 0 ? 'LICENSE' : `src/${MODULES[round % MODULES.length]}.ts`;
    yield entry('CommandOutput', {
      stream: 'stdout',
      text: `tidied ${path}\n`,
      raw: `\u001b[32mtidied\u001b[0m ${path}\r\n`,
    });
    yield entry('FileSnapshot', {
      path,
      phase: 'after',
      exists: true,
      content: `export const version = ${round};\n`,
      diff: null,
      hash: null,
    });
  }
}

export function firstRecords(log: EndlessLog, count: number): object[] {
  const records = log();
  return Array.from({ length: count }, () => records.next().value);
}
