import { MASK_START, patternRule, type Rule } from '../rule.ts';
import { NAMED_VALUE } from './named-value.ts';

/**
 * The start of a key may have been masked while the rest was still to come, in a later fragment of a stream. Joined,
 * the rest stands right after the mask.
 */
export const keyTail: Rule = patternRule(
  NAMED_VALUE,
  MASK_START,
  String.raw`\[REDACTED:(?:\w{1,30}_(?:key|token)|jwt|authorization|long_base64|secret_value)\]([\w-]{4,})`,
);
