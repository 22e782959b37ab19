import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { readTrace } from '../../../src/read-trace.ts';
import { parseLine, type Line } from './schema.ts';

export const CLI = fileURLToPath(new URL('../../../dist/src/node/cli/main.js', import.meta.url));
export const MODULES = fileURLToPath(new URL('../../../node_modules', import.meta.url));
/** For shell scripts. */
export const RUN = `"${process.execPath}" "${CLI}" run`;
export const SUITE = { concurrency: 3, skip: process.platform !== 'linux' };

export async function until<Value>(what: string, look: () => Value): Promise<NonNullable<Value>> {
  for (const end = Date.now() + 90_000; Date.now() < end; await sleep(10)) {
    const value = look();
    if (value) return value;
  }
  assert.fail(`Never saw ${what}`);
}

/** The contents of every file below a folder, by path. */
export function filesIn(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = paths.filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile());
  return new Map(files.map((path) => [path, readFileSync(join(folder, path), 'latin1')]));
}

/** A project, a home and a folder for temporary files, all of one test's own. */
export class Place {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'traceglass-record-')));
  readonly project = join(this.root, 'project');
  cwd = this.project;
  readonly env: Record<string, string> = {
    PATH: [join(this.root, 'bin'), dirname(process.execPath), process.env.PATH].join(':'),
    HOME: join(this.root, 'home'),
    TMPDIR: join(this.root, 'tmp'),
    TERM: 'xterm-256color',
    GIT_CEILING_DIRECTORIES: this.root,
    GIT_CONFIG_NOSYSTEM: '1',
  };

  /** With `committed`, the project is a repository of those files. */
  constructor(test: TestContext, committed?: Record<string, string | Buffer>) {
    test.after(() => rmSync(this.root, { recursive: true, force: true, maxRetries: 3 }));
    mkdirSync(this.project);
    mkdirSync(this.env.TMPDIR!);
    this.write({ '../home/.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[gc]\nauto = 0\n' });
    if (committed === undefined) return;
    this.write(committed);
    this.sh('git init -q && git add -A && git commit -q --allow-empty -m start');
  }

  write(files: Record<string, string | Buffer>, mode?: number) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.project, name)), { recursive: true });
      writeFileSync(join(this.project, name), content, { mode });
    }
  }

  sh(script: string) {
    return execFileSync('sh', ['-c', script], { cwd: this.project, env: this.env, encoding: 'utf8', stdio: 'pipe' });
  }

  /** Starts a shell script, in a session of its own so that it has no terminal. */
  start(script: string) {
    const child = spawn('sh', ['-c', script], { cwd: this.cwd, env: this.env, detached: true });
    const seen = { stdout: '', stderr: '' };
    child.stdout.setEncoding('latin1').on('data', (text) => (seen.stdout += text));
    child.stderr.on('data', (text) => (seen.stderr += text));
    child.stdin.on('error', () => undefined);
    const ended = once(child, 'close').then(([status]) => ({ status, ...seen }));
    return { child, seen, ended };
  }

  run(script: string, input = '') {
    const { child, ended } = this.start(script);
    child.stdin.end(input);
    return ended;
  }

  /** Records a shell that takes its commands from the test, one step at a time. */
  shell(options = '') {
    const { child, ended } = this.start(`exec ${RUN} ${options} -- sh`);
    return {
      child,
      ended,
      /** Waits until the log has gained an event like `expected`. */
      step: async (line: string, type: Line['type'], expected: object = {}) => {
        const before = this.find(type, expected).length;
        child.stdin.write(`${line}\n`);
        await until(`${type} after "${line}"`, () => this.find(type, expected).length > before);
      },
      end: (line = '') => {
        child.stdin.end(`${line}\n`);
        return ended;
      },
    };
  }

  get folder() {
    const sessions = join(this.cwd, 'blackbox-sessions');
    return join(sessions, (existsSync(sessions) && readdirSync(sessions).sort().at(-1)) || 'none');
  }

  get logPath() {
    return join(this.folder, 'blackbox.jsonl');
  }

  /** The whole lines of the latest log, each checked against the original schema. */
  get lines() {
    return existsSync(this.logPath) ? readFileSync(this.logPath, 'utf8').split('\n').slice(0, -1).map(parseLine) : [];
  }

  find(type: Line['type'], expected: object = {}) {
    const payloads = this.lines.filter((line) => line.type === type).map(({ payload }) => payload);
    return payloads.filter((payload) => Object.entries(expected).every(([key, value]) => payload[key] === value));
  }

  get output() {
    return this.find('CommandOutput')
      .map(({ raw, text }) => raw ?? text)
      .join('');
  }

  /** The latest recording in the model. */
  get recording() {
    assert.notDeepEqual(this.lines, []);
    const { runs, diagnostics } = readTrace(readFileSync(this.logPath));
    assert.deepEqual([runs.length, diagnostics], [1, []]);
    return runs[0]!;
  }
}
