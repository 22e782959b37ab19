import { findings, type FindingsOptions } from '../../../src/analysis/findings/index.ts';
import { readTrace } from '../../../src/read-trace.ts';

export type Step = [name: string, input: unknown, output?: string, isError?: boolean];

export const CWD = '/home/dev/shop';

export const bash = (command: string, output = '', isError = false): Step => ['Bash', { command }, output, isError];
export const write = (path: string, content = 'x\n', output = 'File created successfully'): Step => [
  'Write',
  { file_path: path, content },
  output,
];
export const edit = (path: string, before: string, after: string): Step => [
  'Edit',
  { file_path: path, old_string: before, new_string: after },
  'Updated',
];
export const failing = ([name, input]: Step, output: string): Step => [name, input, output, true];

/** A session of Claude Code: a prompt, the calls with their results, and an answer. A string is the user speaking. */
export function session(steps: (Step | string)[], { cwd = CWD, answers = true } = {}) {
  const records: object[] = [];
  const add = (type: string, content: unknown) => {
    const uuid = `r${records.length}`;
    const message = { id: `msg_${uuid}`, role: type, content };
    records.push({
      type,
      uuid,
      parentUuid: `r${records.length - 1}`,
      sessionId: 'shop',
      cwd,
      version: '2.0.0',
      message,
    });
  };
  add('user', 'Fix the build.');
  for (const [index, step] of steps.entries()) {
    if (typeof step === 'string') {
      add('user', step);
      continue;
    }
    const [name, input, content, isError] = step;
    add('assistant', [{ type: 'tool_use', id: `c${index}`, name, input }]);
    if (content !== undefined)
      add('user', [{ type: 'tool_result', tool_use_id: `c${index}`, content, is_error: isError }]);
  }
  if (answers) add('assistant', [{ type: 'text', text: 'Done.' }]);
  return records;
}

export const runOf = (...steps: Step[]) => readTrace(session(steps)).runs[0]!;

export const found = (rule: string, log: unknown, options?: FindingsOptions) =>
  findings(readTrace(log), options).filter((finding) => finding.rule === rule);

export const evidenceOf = (rule: string, ...steps: (Step | string)[]) =>
  found(rule, session(steps)).map(({ evidence }) => evidence);

/** A recording, from the type and payload of each event between its start and its end. */
export function recording(events: [string, object][], start = {}) {
  const all: [string, object][] = [
    ['SessionStart', { command: ['agent'], cwd: CWD, gitHead: null, outputDir: `${CWD}/out`, redact: true, ...start }],
    ['CommandRun', { command: 'agent', args: [], cwd: CWD }],
    ...events,
    ['SessionEnd', { exitCode: 0, signal: null, durationMs: 1 }],
  ];
  return all.map(([type, payload], index) => ({
    id: `evt_${index}`,
    ts: new Date(1e12 + index).toISOString(),
    sessionId: 'session_1',
    type,
    payload,
  }));
}

export const snapshot = (path: string, content: string | null, phase = 'after'): [string, object] => [
  'FileSnapshot',
  { path, phase, exists: content !== null, content, diff: null, hash: null },
];
