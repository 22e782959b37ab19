import { asList, isObject, type JsonObject } from '../../json/values.ts';
import { callIdOf, type Line } from './detect.ts';

/** One call of a traced function, with those of its three lines that have been read. */
export interface Call {
  id: number;
  fnId: string;
  /** How often the ids in its part of the log had started again before it. */
  restarts: number;
  enter?: Line;
  call?: Line;
  exit?: Line;
  execution?: Execution;
  /** As far as it was known when the call was last sent. */
  parentId?: string | number;
  /** The lines that are not in the trace yet. */
  unsent: readonly Line[];
}

/** One run of the program. */
export interface Execution {
  traceId: string;
  calls: Map<number, Call>;
  /** By the id of the callee. */
  callers: Map<number, { caller: Call; fnId: unknown }>;
}

/** A method also lists the constructor of its object, and an async function may list itself or an earlier call. */
export function calleesOf({ id, call }: Call): JsonObject[] {
  return asList(call?.json.childInvocations).filter(
    (callee): callee is JsonObject => isObject(callee) && callIdOf(callee) > id,
  );
}
