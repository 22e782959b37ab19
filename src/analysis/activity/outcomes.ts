import type { ToolCallEvent, ToolResultEvent } from '../../model/events.ts';
import type { Run } from '../../model/trace.ts';

const DECLINED =
  /^(?:<tool_use_error>)?(?:The user doesn't want to|\[Request interrupted|Permission (?:to use|for this)|Claude requested permissions|Sibling tool call errored|Cancelled: |User (?:denied|rejected|cancelled)|Tool (?:execution|call) (?:was )?(?:denied|cancell?ed)|\[Operation Cancelled|aborted by user|.{0,40}rejected by (?:the )?user)/i;

export function resultOf({ events }: Run, call: ToolCallEvent): ToolResultEvent | undefined {
  const result = call.result === undefined ? undefined : events[call.result];
  return result?.kind === 'tool_result' ? result : undefined;
}

/** The user or the runtime stopped the call, so its error is not the agent's. */
export const wasDeclined = ({ isError, note, text }: ToolResultEvent): boolean =>
  isError && (note === 'declined' || DECLINED.test(text));

/** The result of a command that is still running, or whose end the recorder did not see. */
export const hasNoOutcome = ({ note }: ToolResultEvent): boolean =>
  note !== undefined && (note === 'exit code not recorded' || note.startsWith('running'));
