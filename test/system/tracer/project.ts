import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath, pathToFileURL } from 'node:url';
import superjson from 'superjson';

export const CHECKOUT = fileURLToPath(new URL('../../..', import.meta.url));
export const CLI = join(CHECKOUT, 'dist/src/node/cli/main.js');
export const REGISTER = pathToFileURL(join(CHECKOUT, 'dist/src/node/instrument/register.js')).href;
export const TSX = import.meta.resolve('tsx');
export const ESM = { 'package.json': '{ "type": "module" }' };

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'traceglass-tracer-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Event = Record<string, any>;
export interface Call {
  name: string;
  enter: Event;
  call: Event;
  exit: Event;
}

/** A folder of its own, far from any node_modules. */
export class Project {
  readonly root = mkdtempSync(join(scratch, 'project '));

  constructor(files: Record<string, string> = {}) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  path(path: string) {
    return join(this.root, path);
  }

  write(path: string, content: string) {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), content);
  }

  read(path: string) {
    return readFileSync(this.path(path), 'utf8');
  }

  install(name: string) {
    mkdirSync(this.path('node_modules'), { recursive: true });
    symlinkSync(
      name === 'traceglass' ? CHECKOUT : join(CHECKOUT, 'node_modules', name),
      this.path(`node_modules/${name}`),
    );
    return this;
  }

  start(args: string[], env: NodeJS.ProcessEnv = {}) {
    return spawn(process.execPath, args, {
      cwd: this.root,
      env: { ...process.env, NODE_TEST_CONTEXT: undefined, NO_COLOR: '1', FORCE_COLOR: undefined, ...env },
    });
  }

  async node(args: string[], env?: NodeJS.ProcessEnv) {
    const child = this.start(args, env);
    const [stdout, stderr, [status, signal]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { status, signal, stdout, stderr };
  }

  async succeed(args: string[], env?: NodeJS.ProcessEnv) {
    const result = await this.node(args, env);
    assert.equal(result.status, 0, result.stderr + result.stdout);
    return result;
  }

  traced(file: string, env?: NodeJS.ProcessEnv) {
    return this.succeed(['--import', REGISTER, file], env);
  }

  lines(folder = '.libtrace') {
    return readdirSync(this.path(folder))
      .filter((name) => name.endsWith('.jsonl'))
      .flatMap((name) => this.read(`${folder}/${name}`).trimEnd().split('\n'));
  }

  /** As superjson reads them, in the order in which they began. */
  calls(folder?: string): Call[] {
    const calls = new Map<string, Event>();
    for (const event of this.lines(folder).map((line) => superjson.parse<Event>(line))) {
      const call = calls.get(event.callId) ?? { name: event.name ?? event.fnId.split('#').at(-2) };
      assert.equal(call[event.type], undefined, 'no id is used twice');
      calls.set(event.callId, { ...call, [event.type]: event });
    }
    return ([...calls.values()] as Call[]).sort((left, right) => left.enter.callId - right.enter.callId);
  }

  /** Each call as `caller > callee(arguments)`. */
  tree(folder?: string) {
    const paths = new Map<string, string>();
    for (const { name, enter } of this.calls(folder)) {
      const args = enter.args.filter((value: unknown) => Object(value) !== value).join();
      paths.set(
        enter.callId,
        `${enter.parentId ? `${paths.get(enter.parentId)} > ` : ''}${name}${args && `(${args})`}`,
      );
    }
    return [...paths.values()];
  }
}
