import type { EventKey } from './events.ts';
import type { Run } from './trace.ts';

const amended = new WeakMap<Run, EventKey[]>();

export function noteAmended(run: Run, key: EventKey): void {
  const keys = amended.get(run);
  if (keys === undefined) amended.set(run, [key]);
  else keys.push(key);
}

/**
 * The events of a growing run that changed after a revision had shown them: a late parent, a span described again, text
 * or arguments that grew. The list only grows, so a view reads on from the length that it last saw. A call's result,
 * usage, and the flags of attempts are not listed.
 */
export function amendedKeys(run: Run): readonly EventKey[] {
  return amended.get(run) ?? [];
}
