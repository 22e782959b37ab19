import { AssertionError } from 'node:assert';
import { clearTimeout, setTimeout } from 'node:timers';
import { inspect, isDeepStrictEqual } from 'node:util';
import { diffLines } from 'diff';
import { messageOf } from '../../model/error.ts';
import { perform } from './perform.ts';
import type { Outcome, RecordedCall } from './recorded-call.ts';
import { Stage } from './stage.ts';

export { prepareLoading } from './stage.ts';

const GRACE_SECONDS = 10;

/** In the message, since only some ways of running a test show the difference that an AssertionError holds. */
function difference(expected: Outcome, actual: Outcome): string {
  const print = (outcome: Outcome): string =>
    `${inspect(outcome, { depth: null, compact: false, sorted: true, maxArrayLength: null, maxStringLength: null })}\n`;
  const changes = diffLines(print(expected), print(actual), { timeout: 5000 }) ?? [];
  return changes
    .map(({ value, added, removed }) => value.replace(/^(?=.)/gm, added ? '+ ' : removed ? '- ' : '  '))
    .join('');
}

/** A call that never settles would otherwise end the process, and with it the replays that follow. */
function inTime(outcome: Promise<Outcome>, seconds: number, subject: string): Promise<Outcome> {
  return new Promise((done, fail) => {
    const message = `${subject} has not finished after ${seconds} seconds.`;
    const timer = setTimeout(() => fail(new AssertionError({ message, operator: 'replay' })), 1000 * seconds);
    void outcome.then(done, fail).finally(() => clearTimeout(timer));
  });
}

export async function check(root: string, call: RecordedCall): Promise<void> {
  const subject = `${call.function} in ${call.file}`;
  // Without this, a call that exits would pass.
  const onExit = (): void => {
    console.error(`The process ended during the replay of ${subject}.`);
    process.exitCode = 1;
  };
  process.on('exit', onExit);
  try {
    const stage = await Stage.set(root, call);
    const actual = await inTime(perform(stage, call), GRACE_SECONDS + 2 * (call.seconds ?? 0), subject);
    if (isDeepStrictEqual(actual, call.expected)) return;
    const asides = stage.loadErrors.map((error) => `A module stopped while it was loading: ${messageOf(error)}\n`);
    const wanted = call.isCorrected ? 'expected' : 'recorded';
    const message = `${subject} does not do what was ${wanted}.\n${asides.join('')}- ${wanted}\n+ now\n\n`;
    throw new AssertionError({ message: message + difference(call.expected, actual), operator: 'replay' });
  } finally {
    process.off('exit', onExit);
  }
}
