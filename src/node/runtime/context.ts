// Which traced call is running. AsyncLocalStorage would do, but on Node 20 it adds visible properties to every promise.
import { promiseHooks } from 'node:v8';
import type { Call } from './call.ts';

export const context: { current: Call | undefined; isRecording: boolean } = {
  current: undefined,
  /** The tracer's own code is running. A built-in that the program has replaced must not lead back into it. */
  isRecording: false,
};

class Identity {
  constructor(target: object) {
    return target;
  }
}

/** Puts a private field on a promise, which nothing else can see and which costs less than a WeakMap. */
class Origin extends Identity {
  readonly #call: Call;

  constructor(promise: object, call: Call) {
    super(promise);
    this.#call = call;
  }

  static of(promise: object): Call | undefined {
    return #call in promise ? promise.#call : undefined;
  }
}

let isFollowing = false;

/** Carries the running call through `then`, and through the `await`s of code that is not instrumented. */
export function followPromises(): void {
  if (isFollowing) return;
  isFollowing = true;
  promiseHooks.createHook({
    init(promise) {
      if (context.current !== undefined) new Origin(promise, context.current);
    },
    before(promise) {
      context.current = Origin.of(promise);
    },
    after() {
      context.current = undefined;
    },
  });
}
