import type { FindingRule, SchemaChecker } from '../types.ts';
import { contextJump } from './context-jump.ts';
import { dependencyAdded, dependencyRemoved } from './dependency-changes.ts';
import { destructiveCommand } from './destructive-command.ts';
import { envWrite } from './env-write.ts';
import { invalidArguments } from './invalid-arguments.ts';
import { largeDeletion } from './large-deletion.ts';
import { licenseChange } from './license-change.ts';
import { lockfileChurn } from './lockfile-churn.ts';
import { missingResult } from './missing-result.ts';
import { outputCutOff } from './output-cut-off.ts';
import { refusal } from './refusal.ts';
import { repeatedCall } from './repeated-call.ts';
import { retriesExhausted } from './retries-exhausted.ts';
import { scopeCreep } from './scope-creep.ts';
import { secretAccess } from './secret-access.ts';
import { testDeleted } from './test-deleted.ts';
import { testFailureLoop } from './test-failure-loop.ts';
import { unrecoveredError } from './unrecovered-error.ts';

/** The caller brings the schema validator, which a page fetches only for a run that declares its tools. */
export const builtInRules = (checkerOf: SchemaChecker): FindingRule[] => [
  // How the agent failed.
  repeatedCall,
  missingResult,
  invalidArguments(checkerOf),
  unrecoveredError,
  retriesExhausted,
  outputCutOff,
  refusal,
  contextJump,
  // What was risky, by the names and severities of nactograph.
  secretAccess,
  envWrite,
  testDeleted,
  destructiveCommand,
  lockfileChurn,
  dependencyAdded,
  dependencyRemoved,
  testFailureLoop,
  scopeCreep,
  licenseChange,
  largeDeletion,
];
