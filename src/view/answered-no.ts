import { subjectOf } from '../model/call-subject.ts';
import type { ToolCallEvent, ToolResultEvent } from '../model/events.ts';

/** For these programs a status of 1 is an answer, and no error. */
const ANSWERS_BY_STATUS = /^\s*(?:e?grep|rg|diff|cmp|test|which|pgrep|git (?:diff|grep|check-ignore))(?: |$)/;
/** A shell or a `cd` in front of a command line, and whatever is quoted in it. */
const BESIDE_PROGRAMS = /^(?:\S*sh -l?c ['"]?)?cd \S+ &&|^\S*sh -l?c ['"]?|'[^']*'|"[^"]*"|\\./g;

/** Whether a failed command only said no, as a search that finds nothing does. A shell parser can give `lastProgram`. */
export function answeredNo({ args }: ToolCallEvent, { note, text }: ToolResultEvent, lastProgram?: string): boolean {
  if (!/^exit code 1\b/i.test(note ?? text)) return false;
  const line = subjectOf(args)?.text.replace(BESIDE_PROGRAMS, '') ?? '';
  // Output may be the complaint of an earlier program in the chain.
  if (line.includes('&&') && !/^(?:exit code 1)?\s*$/i.test(text)) return false;
  return ANSWERS_BY_STATUS.test(lastProgram ?? line.split(/[;|\n]|&&/).at(-1) ?? '');
}
