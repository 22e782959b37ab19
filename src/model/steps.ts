/** Work that can be paused at each `yield`. It yields every millisecond or so: for each item would slow it down. */
export type Steps<Result = void> = Generator<undefined, Result, undefined>;

/** Does all of the work at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done === true) return step.value;
  }
}
