import { patternRule, QUOTE, type Rule } from '../rule.ts';
import { isPlaceholder } from '../secret-names.ts';

const VALUE = String.raw`(?:=| {1,8}= {0,8})(?:${QUOTE})?([^\s\p{Cc}"'\x60\\=][^\s\p{Cc}"'\x60\\&;,)]*)`;
/** A look-up in source code, another variable, or a mask. */
const NOT_LITERAL = /^[\w.]*[([{]|^\w+(?:\.\w+)+$|^[A-Z_]+$|^[a-z_]*(?:key|token|key_id)$|^<|\[REDACTED:/;

/** Variables whose value is masked whatever it looks like, under the variable's own name. */
export const namedVariables: readonly Rule[] = [
  'AWS_ACCESS_KEY_ID',
  'AWS_SECRET_ACCESS_KEY',
  'GITHUB_TOKEN',
  'OPENAI_API_KEY',
].map((name) =>
  patternRule(
    name.toLowerCase(),
    name,
    new RegExp(name + VALUE, 'u'),
    (value) => !isPlaceholder(value) && !NOT_LITERAL.test(value),
  ),
);
