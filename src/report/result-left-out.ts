import type { ToolCallEvent } from '../model/events.ts';

/** The note on a call in a range or a filtered run, if the event that answered it is not there. */
export const RESULT_LEFT_OUT = 'result not included';

export function isResultLeftOut({ note }: ToolCallEvent): boolean {
  return note?.endsWith(RESULT_LEFT_OUT) === true;
}
