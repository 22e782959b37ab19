import { asString, isObject } from '../../json/values.ts';
import { subjectOf } from '../../model/call-subject.ts';
import type { EventKey, TraceEvent } from '../../model/events.ts';
import { roleOf } from '../key-roles.ts';
import { SECRET_FILE } from '../rules/secret-patch.ts';
import type { Policy, Scanner } from '../scanner.ts';
import { stringsIn } from '../strings-in.ts';
import { Copies } from './copies.ts';
import { shellUse } from './shell.ts';

/** What a call's result holds: a secret file, what an editor says of one, or lines of any files. */
type Outcome = 'contents' | 'receipt' | 'listing';

const GIVES_NO_CONTENTS = /delete|remove|move|rename|list|stat|exist|glob|copy/i;
const LISTS_LINES = /grep|\brg |\bgit [^\n]{0,40}\b(?:diff|show|log)\b/i;
const MAY_USE_FILES =
  /\b(?:[bct]a[ct]|head|tail|less|more|nl|strings|base64|xxd|od|cut|sort|diff|show|type|tee|e?grep|rg|sed|awk|[jy]q|Get-Content)\b|>/;
const NOT_READ = /^[^=]{0,300}(?:no such file|not found|not exist|denied|is empty|not been read|rejected)[^=]{0,300}$/i;
const FOUND_LINE = /^([^\s:]{1,256}):(?:\d+:)?(.+)/gm;

/** Readers fill in the latest events as a stream goes on. */
const MAY_STILL_CHANGE = 32;

const textOf = (event: TraceEvent): unknown => ('text' in event ? event.text : undefined);

/** The events of a conversation that a program built may have no keys. */
const identityOf = (event: TraceEvent): EventKey | TraceEvent => (event as Partial<TraceEvent>).key ?? event;

/** What a run's tools read from secret files and wrote to them. It keeps up as the run grows. */
export class SecretFiles {
  /** Absent until something is learnt. */
  copies: Copies | undefined;
  readonly #policy: Policy;
  readonly #scanner: Scanner;
  readonly #outcomes = new Map<EventKey | string, Outcome>();
  readonly #hidden = new Set<EventKey | TraceEvent>();
  readonly #learnt = new Set<string>();
  readonly #lastSeen: unknown[] = [];
  #next = 0;

  constructor(scanner: Scanner) {
    this.#scanner = scanner;
    this.#policy = scanner.policy;
  }

  /** How many events it has read. */
  get known(): number {
    return this.#next;
  }

  /** Reads at most `count` more events. Returns whether it learnt anything. */
  catchUp(events: readonly TraceEvent[], count = Infinity): boolean {
    const end = Math.min(events.length, this.#next + count);
    const before = this.#learnt.size;
    for (let index = Math.max(0, this.#next - MAY_STILL_CHANGE); index < end; index++) {
      const event = events[index];
      if (event === undefined) continue;
      const content = event.kind === 'tool_call' ? event.args : event.kind === 'span' ? event.output : textOf(event);
      if (index >= this.#next || this.#lastSeen[index % MAY_STILL_CHANGE] !== content) this.#read(event);
      this.#lastSeen[index % MAY_STILL_CHANGE] = content;
    }
    this.#next = end;
    return this.#learnt.size > before;
  }

  /** Whether all the text of this result is from a secret file. */
  hides(event: TraceEvent): boolean {
    return this.#hidden.size > 0 && event.kind === 'tool_result' && this.#hidden.has(identityOf(event));
  }

  #learn(contents: string | undefined): void {
    if (!contents || this.#learnt.has(contents)) return;
    this.#learnt.add(contents);
    (this.copies ??= new Copies()).learn(contents);
  }

  #learnPatches(text: string): void {
    if (!text.includes('+++ ') && !text.includes('*** ')) return;
    for (const { start, end } of this.#scanner.find(text, (rule) => rule === SECRET_FILE))
      this.#learn(text.slice(start, end));
  }

  #read(event: TraceEvent): void {
    if (event.kind === 'tool_call') {
      const outcome = this.#readCall(event.name, event.args);
      if (outcome !== undefined) this.#outcomes.set(event.id, outcome).set(event.key, outcome);
      else if (this.#outcomes.size > 0) this.#outcomes.delete(event.id);
    } else if (event.kind === 'tool_result' && this.#outcomes.size > 0) {
      if (!this.#readResult(this.#outcomes.get(event.call ?? event.id), event.text)) return;
      this.#hidden.add(identityOf(event));
      for (const part of event.parts ?? []) if (part.type === 'file') this.#learn(part.data);
    } else if (event.kind === 'file_change' && this.#policy.hidesFile(event.path)) {
      this.#learn(event.content);
      this.#learn(event.diff?.slice(Math.max(0, event.diff.indexOf('@@'))));
    } else if (event.kind === 'message' && event.note === 'injected') {
      // A file that the person mentioned comes under its path.
      const end = event.text.indexOf('\n');
      if (end > 0 && this.#policy.hidesFile(event.text.slice(0, end))) this.#learn(event.text.slice(end + 1));
    } else if (event.kind === 'span' && event.type === 'tool') {
      const outcome = this.#readCall(event.name, event.input);
      if (outcome !== undefined)
        for (const text of stringsIn([event.output])) if (/[=:\n]/.test(text)) this.#readResult(outcome, text);
    }
  }

  #readCall(name: string, args: unknown): Outcome | undefined {
    const subject = typeof args === 'string' ? { kind: 'command', text: args } : subjectOf(args);
    if (subject?.kind === 'command') return this.#readCommand(subject.text);
    if (!isObject(args)) return undefined;
    let isSecret = false;
    for (const key in args) {
      if (key === 'input' || key === 'patch' || key === 'diff') this.#learnPatches(asString(args[key]) ?? '');
      if (roleOf(key).isPath && !GIVES_NO_CONTENTS.test(name))
        isSecret ||= [args[key]].flat().some((path) => typeof path === 'string' && this.#policy.hidesFile(path));
    }
    if (!isSecret) return LISTS_LINES.test(name) ? 'listing' : undefined;
    const written = stringsIn(Object.keys(args).flatMap((key) => (roleOf(key).isContent ? [args[key]] : [])));
    for (const text of written) this.#learn(text);
    return written.size > 0 ? 'receipt' : 'contents';
  }

  #readCommand(command: string): Outcome | undefined {
    this.#learnPatches(command);
    if (!MAY_USE_FILES.test(command)) return undefined;
    const { prints, written } = shellUse(command, (path) => this.#policy.hidesFile(path));
    for (const text of written) this.#learn(text);
    if (prints) return 'contents';
    return LISTS_LINES.test(command) ? 'listing' : undefined;
  }

  /** Returns whether the whole text is secret. */
  #readResult(outcome: Outcome | undefined, text: unknown): boolean {
    if (outcome === undefined || typeof text !== 'string') return false;
    if (outcome === 'listing') {
      this.#learnPatches(text);
      for (const [, path = '', line] of text.matchAll(FOUND_LINE)) if (this.#policy.hidesFile(path)) this.#learn(line);
      return false;
    }
    // An editor's answer of several lines quotes the file.
    if (text.trim() === '' || (outcome === 'receipt' ? !text.trim().includes('\n') : NOT_READ.test(text))) return false;
    this.#learn(text);
    return true;
  }
}
