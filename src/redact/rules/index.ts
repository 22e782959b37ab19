import type { Rule } from '../rule.ts';
import { commandRules } from './commands.ts';
import { httpRules } from './http.ts';
import { keyShapes } from './key-shapes.ts';
import { keyTail } from './key-tail.ts';
import { longBase64 } from './long-base64.ts';
import { namedValue } from './named-value.ts';
import { namedVariables } from './named-variables.ts';
import { networkRules } from './network.ts';
import { pairedValue } from './paired-value.ts';
import { privateKey } from './private-key.ts';
import { secretPatch } from './secret-patch.ts';

/** Where two rules find the same text, the earlier one names the mask. */
export const builtInRules: readonly Rule[] = [
  secretPatch,
  privateKey,
  ...namedVariables,
  ...keyShapes,
  ...commandRules,
  ...httpRules,
  namedValue,
  pairedValue,
  ...networkRules,
  longBase64,
  keyTail,
];
