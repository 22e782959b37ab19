// A function that is not async may return a promise. Listening to it would hide an unhandled rejection, so the tracer
// does that only once the caller has.
import { nextTick } from './journal.ts';

export interface Returned {
  promise: object;
  /** The promise whose job was running. A job that adopts what a `then` callback returned has the same one. */
  job: object | undefined;
  /** The program listens to the promise. */
  follow: () => void;
  giveUp: () => void;
}

const MAX_WAITING = 1000;
const waiting = new Map<object, Returned[]>();
let count = 0;
let isTickDue = false;

export function awaitListener(returned: Returned): void {
  if (count >= MAX_WAITING) giveUpWaiting();
  if (!isTickDue) nextTick(afterTask);
  isTickDue = true;
  count++;
  const others = waiting.get(returned.promise);
  if (others === undefined) waiting.set(returned.promise, [returned]);
  else others.push(returned);
}

/**
 * Another promise has been derived from this one. In the caller's job, that is by `then` or `await`. In any other it may
 * be by V8, which does so with the promise of an async function that awaits a plain value.
 */
export function noteListener(promise: object, job: object | undefined): void {
  const found = count === 0 ? undefined : waiting.get(promise);
  if (found === undefined || found.at(-1)?.job !== job) return;
  waiting.delete(promise);
  count -= found.length;
  for (const { follow } of found) follow();
}

export function giveUpWaiting(): void {
  if (count === 0) return;
  const all = [...waiting.values()].flat();
  waiting.clear();
  count = 0;
  for (const { giveUp } of all) giveUp();
}

function afterTask(): void {
  isTickDue = false;
  giveUpWaiting();
}
