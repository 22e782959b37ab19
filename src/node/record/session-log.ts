import { randomUUID } from 'node:crypto';
import { join, resolve } from 'node:path';
import { stringifyJson } from '../../json/stringify.ts';
import type { JsonObject } from '../../json/values.ts';
import { messageOf, TraceError } from '../../model/error.ts';
import { Redactor, type AuditEntry } from '../../redact/redactor.ts';
import { plural } from '../../view/quantities.ts';
import { reasonOf } from '../cli/messages.ts';
import { Excerpt } from './excerpt.ts';
import { LogFile } from './log-file.ts';

export type EventType =
  | 'SessionStart'
  | 'CommandRun'
  | 'CommandOutput'
  | 'FileSnapshot'
  | 'TestRun'
  | 'DependencyChange'
  | 'RiskyAction'
  | 'AgentMessage'
  | 'ErrorEvent'
  | 'SessionEnd';

/** A version 7 UUID, so that folders sort by age. */
function newSessionId(): string {
  const time = Date.now().toString(16).padStart(12, '0');
  return `session_${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

/** The `blackbox.jsonl` of one session, in a new folder. */
export class SessionLog {
  readonly id = newSessionId();
  /** Read once, since the command may delete it. */
  readonly cwd = process.cwd();
  readonly folder: string;
  readonly file: LogFile;
  readonly redactor: Redactor | undefined;
  /** For secrets that come to light during the session. It is given what `redactor` has masked. */
  later: Redactor | undefined;
  readonly #retired: AuditEntry[] = [];
  readonly excerpt = new Excerpt();
  readonly #errors = new Set<string>();
  /** Lets output that came earlier get into the log first. */
  beforeEvent: (type: EventType) => void = () => undefined;

  constructor(outputDir: string, redactor: Redactor | undefined, warn: (message: string) => void) {
    this.folder = resolve(outputDir, this.id);
    this.redactor = redactor;
    const path = join(this.folder, 'blackbox.jsonl');
    try {
      this.file = new LogFile(path, {
        written: ({ bytes, isOutput }, offset) => this.excerpt.add(offset, bytes, isOutput),
        failed: (error) =>
          warn(
            `Cannot write ${path}: ${reasonOf(error)}. The command carries on, and the log will catch up if it can.`,
          ),
        recovered: (lost) => {
          if (lost > 0) this.error('WriteError', `${plural(lost, 'event')} could not be written to the log.`);
        },
      });
    } catch (cause) {
      const message = `Cannot record in ${outputDir}: ${reasonOf(cause)}. The command was not started.`;
      throw new TraceError(`${message} Choose another folder with --output-dir.`, { cause });
    }
  }

  mask<Value>(value: Value): Value {
    const masked = this.redactor === undefined ? value : this.redactor.value(value);
    return this.later === undefined ? masked : this.later.value(masked);
  }

  /** Masks these values too, from now on. */
  learn(values: readonly string[]): void {
    if (this.redactor === undefined || values.length === 0) return;
    if (this.later !== undefined) this.#retired.push(...this.later.audit());
    this.later = (this.later ?? new Redactor()).with({ values });
  }

  audit(): AuditEntry[] | undefined {
    if (this.redactor === undefined) return undefined;
    const totals = new Map<string, AuditEntry>();
    for (const entry of [...this.redactor.audit(), ...this.#retired, ...(this.later?.audit() ?? [])])
      totals.set(entry.ruleId, { ...entry, count: entry.count + (totals.get(entry.ruleId)?.count ?? 0) });
    return [...totals.values()];
  }

  /** Appends an event and returns its id. `safe` has the fields that are ours or already masked; `unsafe` the rest. */
  write(type: EventType, safe: JsonObject, unsafe: JsonObject = {}): string {
    const isOutput = type === 'CommandOutput';
    if (!isOutput) this.beforeEvent(type);
    const payload = { ...safe };
    for (const [key, value] of Object.entries(unsafe)) payload[key] = this.mask(value);
    const id = `evt_${randomUUID()}`;
    const line = stringifyJson({ id, ts: new Date().toISOString(), sessionId: this.id, type, payload });
    this.file.append({ bytes: Buffer.from(`${line}\n`), isOutput });
    return id;
  }

  /** Something that a reader of the recording should know about it. */
  notice(text: string): void {
    this.write('AgentMessage', { role: 'system', notice: true }, { text });
  }

  /** A fault of the recorder's own. One that repeats is written once. */
  error(name: string, error: unknown): void {
    const message = messageOf(error) || name;
    if (this.#errors.size < this.#errors.add(message).size) this.write('ErrorEvent', { name }, { message });
  }

  /** Does a part of the recording whose failure must not end the rest, or the command. */
  guard(name: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.error(name, error);
    }
  }
}
