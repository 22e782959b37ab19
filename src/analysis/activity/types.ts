import type { EventKey } from '../../model/events.ts';
import type { DiffLine } from '../../view/edits.ts';

/** One program that a command line starts, found behind wrappers such as `sudo` and `bash -c`. */
export interface Invocation {
  /** In lower case, without its folder or `.exe`. Empty for a bare redirection. */
  program: string;
  /** Without their quotes. Variables and globs are not expanded. */
  args: string[];
  /** As written, with its wrappers. */
  text: string;
  /** Where `cd` has led, from the folder in which the line started. */
  folder: string;
  /** Its input, where the line spells that out: a heredoc, or a pipe from `echo`. */
  stdin?: string;
  redirects: { path: string; mode: 'read' | 'write' | 'append' }[];
}

export interface ShellCommand {
  line: string;
  invocations: readonly Invocation[];
  /** Where the line started; empty for the working directory. */
  folder: string;
  /** `refused` is a command that the user or the runtime did not let run. */
  status: 'succeeded' | 'failed' | 'refused' | 'unknown';
  /** The call. */
  event: EventKey;
}

export type TestStatus = 'passed' | 'failed' | 'skipped';

export interface TestRun {
  /** Empty where only the output is known. */
  command: string;
  status: TestStatus;
  /** The runner's own totals, on one line; may be empty. */
  summary: string;
  /** The call, or the terminal output. */
  event: EventKey;
}

export interface FileRead {
  /** With forward slashes, and relative to the working directory if it is inside. */
  path: string;
  event: EventKey;
}

export interface FileEdit extends FileRead {
  change: 'added' | 'modified' | 'deleted';
  /** Empty where the log does not show what changed. */
  diff: readonly DiffLine[];
  added: number;
  removed: number;
  /** On the deleted half of a rename. */
  movedTo?: string;
  /** The diff includes the earlier edits of this file. */
  cumulative?: boolean;
}

/** The fields are those of a recording's `DependencyChange`. */
export interface PackageChange {
  /** Empty for an install that names no manifest, such as pip's. */
  manifestPath: string;
  packageName: string;
  change: 'added' | 'removed' | 'updated';
  beforeVersion: string | null;
  afterVersion: string | null;
}

export interface DependencyChange extends PackageChange {
  event: EventKey;
}

/** What a run did to the machine, whichever tools it used. Each list is in the order of events. */
export interface Activity {
  /** The working directory, with forward slashes, if the log names it. */
  cwd: string | undefined;
  commands: ShellCommand[];
  testRuns: TestRun[];
  fileReads: FileRead[];
  fileEdits: FileEdit[];
  dependencyChanges: DependencyChange[];
}

/** The parts that need a large library, which a page fetches only for a run that has a use for it. */
export interface ActivityParsers {
  invocationsOf: (line: string) => Invocation[];
  dependencyChangesBetween: (path: string, before: string, after: string) => PackageChange[] | undefined;
}
