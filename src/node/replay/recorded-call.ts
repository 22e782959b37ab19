import type { Stored } from './stored.ts';

export type Variables = Record<string, Stored>;

/** What a generated file holds. */
export interface RecordedCall {
  fnId: string;
  callId: string;
  /** The folder that the paths count from, relative to the generated file. */
  root: string;
  file: string;
  /** The function's name within its file. */
  function: string;
  isAsync?: boolean;
  /** How long an async call took. */
  seconds?: number;
  /** For a constructor that a subclass called. */
  subclass?: { name: string; file: string };
  /** Top-level variables by file: the function's own, and those of the functions that it called. */
  modules: Record<string, Variables>;
  /** The variables of the functions around it. */
  closure: Variables;
  this: Stored;
  args: Stored[];
  expected: Outcome;
  /** `expected` is what the call should have done, and not what it did. */
  isCorrected?: boolean;
}

export interface Outcome {
  yields?: Stored;
  returns?: Stored;
  throws?: Stored;
  /** These two are as the call left them. */
  this?: Stored;
  env?: Variables;
}

/** The classes of the language and of Node whose instances can be built from what is recorded of them. */
export const BUILT_IN_CLASSES = new Set([
  ...['Aggregate', 'Eval', 'Range', 'Reference', 'Syntax', 'Type', 'URI'].map((kind) => `${kind}Error`),
  'Buffer',
]);
