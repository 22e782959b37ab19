import type { JsonObject } from '../../../json/values.ts';

/** A running agent. */
export interface AgentProcess {
  /** Its process, and any below it that are the same program. */
  pids: Set<number>;
  /** Its arguments. */
  args: string[];
  cwd: string;
  /** Epoch milliseconds. Nothing that it wrote is older. */
  start: number;
}

/** A log that has been written to since the agent started. */
export interface Candidate {
  path: string;
  /** Its first records. */
  opening: JsonObject[];
  /** Whether it was begun since then, too. */
  isNew: boolean;
}

/** Where an agent keeps its logs, and how to tell those of one run from those of another in the same folder. */
export interface Agent {
  /** The id of the format of its logs. */
  format: string;
  /** Files that may be logs of this run. */
  files(process: AgentProcess, claimed: readonly Candidate[]): string[];
  /** `claimed` are the logs already known to be of this run. */
  owns(process: AgentProcess, candidate: Candidate, claimed: readonly Candidate[]): boolean;
  /** Whether a record from before this run is needed to read the rest. */
  isHeader(record: JsonObject): boolean;
}
