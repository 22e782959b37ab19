import { relative } from 'node:path';
import { stringify } from './annotations.ts';
import { declaredClass } from './classes.ts';
import type { Encoder } from './encoder.ts';
import { journal, type TraceFile } from './journal.ts';
import { settings } from './settings.ts';
import { runId } from './stamps.ts';

/** What instrumented code declares about each of its functions. */
export interface SiteFacts {
  /** The `fnId` after its path. */
  id: string;
  /** Where the id cannot spell it: `#secret`, `get size`. */
  name?: string;
  params: string[];
  argsTypes: string[];
  returnType: string;
  env: string[];
  envTypes: string[];
  /** Absent if the function has no `this` to record. */
  thisType?: string;
  isConstructor?: boolean;
  isAsync?: boolean;
  isGenerator?: boolean;
}

/** Reads a free variable by its index, or `this`. It throws while that is not initialised. */
export type ScopeReader = (index: number) => unknown;
export const THIS_INDEX = -1;

/** A function is code, not state, unless it is a class with static fields. */
function isState(value: unknown): boolean {
  if (typeof value !== 'function') return true;
  const statics = declaredClass(value);
  return statics !== undefined && (statics.hasStatics === true || Object.keys(value).length > 0);
}

/** V8 joins strings lazily. One that goes into every line is worth joining once. */
function flat(text: string): string {
  return JSON.parse(stringify(text)) as string;
}

/** One traced function, with the parts of its lines that never change. The cost of a line is mostly the number of its parts. */
export class Site {
  readonly facts: SiteFacts;
  readonly file: TraceFile;
  readonly enterHead: string;
  readonly enterTail: string;
  readonly callHead: string;
  readonly exitHead: string;
  /** From the id in the `call` line of a call without children to that in its `exit` line. */
  readonly leafExitHead: string;
  readonly exitTail: string;
  readonly childHead: string;
  /** Where the sources are, seen from the trace. Only the first call says so. */
  readonly rootMember: string;
  calls = 0;

  constructor(root: string, path: string, facts: SiteFacts) {
    const { id, name, params, argsTypes, returnType, thisType = 'undefined' } = facts;
    const fnId = `${path}#${id}`;
    const ids = `"fnId":${stringify(fnId)},"callId":"`;
    const constants = stringify({ thisArgType: thisType, argsTypes, params, name, runId }).slice(1, -1);
    this.facts = facts;
    this.file = journal.fileFor(fnId);
    this.enterHead = flat(`{"json":{"type":"enter",${ids}`);
    const noEnv = facts.env.length === 0 ? ',"env":{},"envTypes":[]' : '';
    this.enterTail = flat(`${noEnv},${constants},"timeUs":`);
    this.callHead = flat(`{"json":{"type":"call",${ids}`);
    this.exitHead = flat(`}}\n{"json":{"type":"exit",${ids}`);
    this.exitTail = flat(`${noEnv},"outcomeTypes":${stringify([returnType, 'unknown'])},"timeUs":`);
    this.leafExitHead = flat(`","childInvocations":[]${this.exitHead}`);
    this.childHead = flat(`{${ids}`);
    this.rootMember = `,"root":${stringify(relative(settings.folder, root).replaceAll('\\', '/'))}`;
  }

  /** The members `env` and `envTypes`, which stay aligned when a variable is left out. The tails have the empty ones. */
  encodeEnv(encoder: Encoder, read: ScopeReader | undefined): string {
    const { env, envTypes } = this.facts;
    if (read === undefined || env.length === 0) return '';
    let values = '';
    let types = '';
    for (const [index, name] of env.entries()) {
      let value: unknown;
      try {
        value = read(index);
      } catch {
        continue;
      }
      if (!isState(value)) continue;
      values += `,"${name}":${encoder.encode(value, 'env', name)}`;
      types += `,${stringify(envTypes[index])}`;
    }
    return `,"env":{${values.slice(1)}},"envTypes":[${types.slice(1)}]`;
  }
}
