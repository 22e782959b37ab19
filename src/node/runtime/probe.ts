/**
 * What an instrumented function tells the runtime. Each method hands its argument back. This class is also the probe
 * of a call that is not recorded.
 */
export class Probe {
  returns(value?: unknown): unknown {
    return value;
  }

  throws(error: unknown): unknown {
    return error;
  }

  /** Just before an `await`. */
  pause(value?: unknown): unknown {
    return value;
  }

  /** Just before a `yield`. */
  yields(value?: unknown): unknown {
    return value;
  }

  /** Just after an `await` or a `yield`. */
  resume(value?: unknown): unknown {
    return value;
  }

  /** Where the function may be running again by another way: in a `catch`, in a `finally`, in a `for await`. */
  wake(): void {}

  /** The subject of a `for await`. */
  iterates(iterable: unknown): unknown {
    return iterable;
  }

  /** The subject of a `yield*`. */
  delegates(iterable: unknown): unknown {
    return iterable;
  }

  /** What `setTimeout` or the like has returned. */
  schedules(timer: unknown): unknown {
    return timer;
  }

  /** Declared after an `await using`, and so disposed just before its hidden `await`. */
  pauseOnDispose(): Disposable {
    return { [Symbol.dispose]: () => void this.pause() };
  }

  exit(): void {}
}
