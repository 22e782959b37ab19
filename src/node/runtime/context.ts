// Which traced call is running. AsyncLocalStorage would do, but on Node 20 it adds visible properties to every promise.
import { executionAsyncResource } from 'node:async_hooks';
import { types } from 'node:util';
import { promiseHooks } from 'node:v8';
import type { Call } from './call.ts';
import { noteListener } from './returned-promises.ts';

export const context: { current: Call | undefined; job: object | undefined; isRecording: boolean } = {
  current: undefined,
  /** The promise whose callback is running. */
  job: undefined,
  /** The tracer's own code is running. A built-in that the program has replaced must not lead back into it. */
  isRecording: false,
};

class Identity {
  constructor(target: object) {
    return target;
  }
}

/** Puts a private field on a promise or a timer, which nothing else can see and which costs less than a WeakMap. */
class Origin extends Identity {
  readonly #call: Call;

  constructor(target: object, call: Call) {
    super(target);
    this.#call = call;
  }

  static of(target: object): Call | undefined {
    return #call in target ? target.#call : undefined;
  }
}

let hasTimers = false;

/** The callback of this Timeout or Immediate will be a child of the call. */
export function followTimer(timer: unknown, call: Call): void {
  // A fake timer can be anything.
  if (typeof timer !== 'object' || timer === null || types.isProxy(timer) || !Object.isExtensible(timer)) return;
  if (Origin.of(timer) === undefined) new Origin(timer, call);
  hasTimers = true;
}

/** The parent of a call that begins now. */
export function caller(): Call | undefined {
  return context.current ?? (hasTimers ? Origin.of(executionAsyncResource()) : undefined);
}

/** Carries the running call through `then`, and through the `await`s of code that is not instrumented. */
export function followPromises(): void {
  promiseHooks.createHook({
    init(promise, parent: object | undefined) {
      if (context.current !== undefined) new Origin(promise, context.current);
      if (parent !== undefined) noteListener(parent, context.job);
    },
    before(promise) {
      context.job = promise;
      context.current = Origin.of(promise);
    },
    after() {
      context.current = context.job = undefined;
    },
  });
}
