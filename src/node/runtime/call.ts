import { types } from 'node:util';
import { isMainThread } from 'node:worker_threads';
import { caller, context, followTimer } from './context.ts';
import { Encoder } from './encoder.ts';
import { journal } from './journal.ts';
import { Probe } from './probe.ts';
import { awaitListener } from './returned-promises.ts';
import { settings } from './settings.ts';
import { THIS_INDEX, type ScopeReader, type Site } from './site.ts';
import { epochMicroseconds, nextId, now } from './stamps.ts';
import { stepwise } from './stepwise.ts';

/** Every child names its parent, so the tree is whole beyond this. */
const MAX_LISTED_CHILDREN = 10_000;
const PROMISE = Promise.prototype;
// eslint-disable-next-line @typescript-eslint/unbound-method
const { then } = PROMISE;

/** Calling `then` on anything else would run the program's code. */
function isPlainPromise(value: unknown): value is Promise<unknown> {
  return (
    typeof value === 'object' &&
    types.isPromise(value) &&
    Object.getPrototypeOf(value) === PROMISE &&
    !Object.hasOwn(value, 'constructor')
  );
}

function thisOf(read: ScopeReader | undefined): unknown {
  try {
    return read?.(THIS_INDEX);
  } catch {
    // Before `super()`.
    return undefined;
  }
}

/** One recorded call, from its `enter` line to its `call` and `exit` lines. */
export class Call extends Probe {
  /** Calls made from this one that were not recorded. */
  unrecorded = 0;
  protected readonly site: Site;
  readonly #id = nextId();
  #read: ScopeReader | undefined;
  #parent = caller();
  /** Who was running when this call last began to, and will be when it stops. */
  #interrupted: Call | undefined;
  #isRunning = false;
  #isOver = false;
  #children = '';
  #childCount = 0;
  #outcome: unknown;
  #hasThrown = false;
  /** It is not async, and its outcome is that of the promise that it returned. */
  #wasAwaited = false;

  constructor(site: Site, read: ScopeReader | undefined) {
    super();
    this.site = site;
    this.#read = read;
  }

  begin(args: ArrayLike<unknown>): void {
    const { site } = this;
    const encoder = new Encoder(settings.maxValues);
    const self = site.facts.thisType === undefined || site.facts.isConstructor ? undefined : thisOf(this.#read);
    if (self === undefined) encoder.annotations.absent('thisArg');
    const opening =
      self === undefined ? '","thisArg":null,"args":[' : `","thisArg":${encoder.encode(self, '', 'thisArg')},"args":[`;
    let values = '';
    for (let index = 0; index < args.length; index++)
      values += index === 0 ? encoder.encode(args[0], 'args', 0) : `,${encoder.encode(args[index], 'args', index)}`;
    let line = site.enterHead + this.#id + opening + `${values}]` + site.encodeEnv(encoder, this.#read);
    if (this.#parent !== undefined) line += `,"parentId":"${this.#parent.#id}"`;
    if (site.calls === 0) line += site.rootMember;
    const time = now();
    line += `${site.enterTail}${epochMicroseconds(time)}${encoder.annotations.endOfLine()}`;
    journal.append(site.file, line, 1, time);
    site.calls++;
    this.wake();
  }

  override returns(value?: unknown): unknown {
    return (this.#outcome = value);
  }

  override throws(error: unknown): unknown {
    this.#hasThrown = true;
    return (this.#outcome = error);
  }

  override pause(value?: unknown): unknown {
    if (!this.#isRunning) return value;
    context.current = this.#interrupted;
    this.#interrupted = undefined;
    this.#isRunning = false;
    return value;
  }

  override resume(value?: unknown): unknown {
    this.wake();
    return value;
  }

  override wake(): void {
    if (this.#isRunning) return;
    this.#interrupted = context.current;
    this.#isRunning = true;
    context.current = this;
  }

  override iterates(iterable: unknown): unknown {
    return stepwise(iterable, true, (run) => this.step(run));
  }

  override schedules(timer: unknown): unknown {
    followTimer(timer, this);
    return timer;
  }

  protected step(run: () => unknown): unknown {
    this.resume();
    try {
      return run();
    } finally {
      this.pause();
    }
  }

  override exit(): void {
    try {
      this.pause();
      const outcome = this.#outcome;
      const { isAsync, isGenerator, isConstructor } = this.site.facts;
      if (this.#hasThrown || !isPlainPromise(outcome)) this.#end();
      // The function's own promise is about to adopt this one, so listening too hides no unhandled rejection.
      else if (isAsync) this.#follow(outcome);
      else if (isGenerator || isConstructor || journal.isEnding) this.#end();
      else this.#awaitListener(outcome);
    } catch {
      // Out of stack. The call shows as unfinished.
    }
  }

  /** If no listener comes, the call ends as things stand now. */
  #awaitListener(promise: Promise<unknown>): void {
    context.isRecording = true;
    try {
      const lines = this.#lastLines(now());
      this.#tellParent();
      awaitListener({ promise, job: context.job, follow: () => this.#follow(promise), giveUp: () => this.#end(lines) });
    } finally {
      context.isRecording = false;
    }
  }

  #follow(promise: Promise<unknown>): void {
    const settle = (outcome: unknown, hasThrown: boolean): void => {
      this.#outcome = outcome;
      this.#hasThrown = hasThrown;
      this.#wasAwaited = !this.site.facts.isAsync;
      this.#end();
    };
    void then.call(
      promise,
      (value) => settle(value, false),
      (error: unknown) => settle(error, true),
    );
  }

  #end(lines?: string): void {
    const time = now();
    const { isRecording } = context;
    context.isRecording = true;
    try {
      journal.append(this.site.file, lines ?? this.#lastLines(time), 2, time);
      // A worker can be stopped from outside with no notice.
      if (!this.#tellParent() && !isMainThread) journal.flush();
    } catch {
      // As in `exit`.
    } finally {
      context.isRecording = isRecording;
      // Promises may keep this call alive for long, but not what it held.
      this.#isOver = true;
      this.#parent = this.#read = this.#outcome = undefined;
      this.#children = '';
    }
  }

  /** Whether there was one to tell, still going on. */
  #tellParent(): boolean {
    const parent = this.#parent;
    this.#parent = undefined;
    if (parent === undefined || parent.#isOver) return false;
    if (parent.#childCount++ < MAX_LISTED_CHILDREN)
      parent.#children += `${parent.#childCount > 1 ? ',' : ''}${this.site.childHead}${this.#id}"}`;
    return true;
  }

  /** The `call` line, and the `exit` line as far as its id. */
  #callLine(): string {
    const { callHead, exitHead, leafExitHead } = this.site;
    if (this.#childCount + this.unrecorded === 0) return callHead + this.#id + leafExitHead;
    let line = `${callHead}${this.#id}","childInvocations":[${this.#children}]`;
    if (this.#childCount > MAX_LISTED_CHILDREN) line += `,"unlisted":${this.#childCount - MAX_LISTED_CHILDREN}`;
    if (this.unrecorded > 0) line += `,"unrecorded":${this.unrecorded}`;
    return line + exitHead;
  }

  #lastLines(time: number): string {
    const { site } = this;
    const { isConstructor, thisType } = site.facts;
    const encoder = this.exitEncoder();
    const isInstance = isConstructor && !this.#hasThrown && Object(this.#outcome) !== this.#outcome;
    const outcome = isInstance ? thisOf(this.#read) : this.#outcome;
    const json = encoder.encode(outcome, 'outcome', this.#hasThrown ? 'error' : 'value');
    encoder.annotations.absent(this.#hasThrown ? 'value' : 'error');
    const members = this.#hasThrown
      ? `","outcome":{"kind":"throw","value":null,"error":${json}}`
      : `","outcome":{"kind":"return","value":${json},"error":null}`;
    let line = this.#callLine() + this.#id + members + site.encodeEnv(encoder, this.#read);
    if (thisType !== undefined && !isConstructor)
      line += `,"thisArg":${encoder.encode(thisOf(this.#read), '', 'thisArg')}`;
    if (this.#wasAwaited) line += ',"awaited":true';
    return `${line}${this.exitMembers()}${site.exitTail}${epochMicroseconds(time)}${encoder.annotations.endOfLine()}`;
  }

  protected exitEncoder(): Encoder {
    return new Encoder(settings.maxValues);
  }

  protected exitMembers(): string {
    return '';
  }
}
