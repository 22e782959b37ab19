// The value of a secret name, in text: JSON, YAML, shell, query strings, command lines and source code.
import { MASK_START, matchAt, type Rule } from '../rule.ts';
import { isSecretValue, NAME_CUES, NAME_ENDING, secrecyOf, type Secrecy } from '../secret-names.ts';

export const NAMED_VALUE = 'secret_value';

const NAME_CLOSE = String.raw`(?:\\{0,15}["']|\x60?(?:\*\*)?)\]?`;
const SIGN = String.raw`[ \t]{0,32}(?::[ ]?(?:str|[sS]tring) ?=|:=|=>|=(?![=~])|:\*\*(?= )|:(?!:))[ \t]{0,32}`;
/** A bare space separates only a command-line flag from its value. */
const ASSIGNMENT = new RegExp(
  String.raw`(?:${NAME_ENDING.source})(?:(${NAME_CLOSE})(${SIGN})|(?= [^\s-])(?<=--[\w-]{1,40}) )`,
  'iy',
);
const OPENING_QUOTE = /(\\{0,15})(["'`])/y;
/** Whitespace, a quote, an escape, or the next field of a query, a connection string or a one-line map. */
const BARE_END = /[\s\p{Cc}"'`\\]|[&;,][\w -]{1,40}[=:]/gu;
const BLOCK_SCALAR = /[|>][+-]?\r?\n([ \t]{1,64})(?=\S)/y;
const CONTEXT = 80;

export const EXPRESSION = /^[!&*]?[A-Za-z_$](?:[\w$]*(?:\??\.|::|->)[A-Za-z_#]\D*$|[\w$.]*[([<])|^[[{(]/;
export const TYPE_OR_VARIABLE =
  /^(?:[A-Z][a-z]+){1,6}$|^[A-Z_]+$|pass|secret|token|key|^(?:any|unknown|number|int|bool|boolean|bytes|text|value|await|new)$/;

type Span = [start: number, end: number];

/** In JSON inside strings, the quotes of each level have their own count of backslashes: 0, 1, 3, 7. */
function quotedEnd(text: string, start: number, quote: string, escapes: number): number {
  let backslashes = 0;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (character === '\n') return index;
    if (character === quote && (backslashes < escapes || backslashes % (2 * escapes + 2) === escapes))
      return index - Math.min(backslashes, escapes);
    backslashes = character === '\\' ? backslashes + 1 : 0;
  }
  return text.length;
}

function bareEnd(text: string, start: number): number {
  BARE_END.lastIndex = start;
  let end = BARE_END.exec(text)?.index ?? text.length;
  while (end > start && ',;:)}].'.includes(text.charAt(end - 1))) end--;
  return end;
}

/** The indented lines after YAML's `|` or `>`. */
function blockScalarAt(text: string, index: number): Span | undefined {
  BLOCK_SCALAR.lastIndex = index;
  const indent = BLOCK_SCALAR.exec(text)?.[1];
  if (indent === undefined) return undefined;
  let end = text.indexOf('\n', BLOCK_SCALAR.lastIndex);
  while (end !== -1 && text.startsWith(indent, end + 1)) end = text.indexOf('\n', end + 1);
  return [BLOCK_SCALAR.lastIndex, end === -1 ? text.length : end];
}

/** The name that ends at `end`, and what stands before it. */
export function nameAt(text: string, end: number): { name: string; before: string } {
  const floor = Math.max(0, end - CONTEXT);
  let start = end;
  while (start > floor && /[\w-]/.test(text.charAt(start - 1))) start--;
  if (text[start - 1] === '\\' && /[nrt]/.test(text.charAt(start))) start++;
  return { name: text.slice(start, end), before: text.slice(Math.max(0, start - CONTEXT), start) };
}

/** The quoted or bare value that starts at `index`. */
export function literalAt(text: string, index: number): Span {
  OPENING_QUOTE.lastIndex = index;
  const [, escapes = '', quote] = OPENING_QUOTE.exec(text) ?? [];
  const start = OPENING_QUOTE.lastIndex;
  return quote === undefined ? [index, bareEnd(text, index)] : [start, quotedEnd(text, start, quote, escapes.length)];
}

/** In prose and Markdown a name may be two words, and is as often followed by its description as by its value. */
function secrecyInText(name: string, before: string, marks: string): Secrecy | undefined {
  // A test runner's verdict.
  if (name === 'PASS' && marks.startsWith(':') && /(?:^|\n|\\n|--- )$/.test(before)) return undefined;
  const secrecy = secrecyOf(name);
  if (secrecy !== undefined) return /[*`]/.test(marks) ? 'possible' : secrecy;
  const isKey = /^key$/i.test(name) && /(?:api|access|secret|license) $/i.test(before);
  return isKey ? 'possible' : undefined;
}

interface Assignment {
  name: string;
  secrecy: Secrecy;
  /** What stands before the name. */
  before: string;
  sign: string;
  nameIsQuoted: boolean;
}

/** Without quotes, `password: hunter` is data in one language and code in another; the layout tells which. */
function isBareLiteral({ name, before, sign, nameIsQuoted }: Assignment, value: string, after: string): boolean {
  if (value.includes(MASK_START)) return false;
  // After a quoted name, the only bare literal is a number.
  if (nameIsQuoted) return /^\d{4}/.test(value);
  const isShell = sign === '=' && (/^--|^[A-Z\d_]+$/.test(name) || /[?&;]$/.test(before));
  if (isShell) return !/^[a-z_.]+[([]|^(?:process|os|self|settings|config)\./.test(value);
  if (EXPRESSION.test(value)) return false;
  if (/[^A-Za-z_.:|-]/.test(value)) return value.length >= 4;
  const fillsLine = /(?:^|\n|\\n|["→])[ \t\d-]*[\w.]*$/.test(before) && /^(?:$|[\r\n"]|\\+[nr"]| +#)/.test(after);
  return fillsLine && sign !== ' ' && !/^(?:self|this)\.$/.test(before.slice(-5)) && !TYPE_OR_VARIABLE.test(value);
}

/** The value that starts at `index`, and whether it is a secret. */
function valueAt(text: string, index: number, assignment: Assignment): { span: Span; isSecret: boolean } {
  const { secrecy, nameIsQuoted, sign } = assignment;
  OPENING_QUOTE.lastIndex = index;
  const [, escapes = '', quote] = OPENING_QUOTE.exec(text) ?? [];
  if (quote !== undefined) {
    const start = OPENING_QUOTE.lastIndex;
    // In `prompt("Password: ")` the quote closes a string.
    const closes = !nameIsQuoted && /^(?:[\s,;]|\)(?:\W|$)|[}\]](?:\W|$))/.test(text.slice(start, start + 2));
    const end = closes ? start : quotedEnd(text, start, quote, escapes.length);
    return { span: [start, end], isSecret: isSecretValue(secrecy, text.slice(start, end)) };
  }
  const block = sign.includes(':') ? blockScalarAt(text, index) : undefined;
  if (block !== undefined) return { span: block, isSecret: isSecretValue(secrecy, text.slice(...block)) };
  const end = bareEnd(text, index);
  const value = text.slice(index, end);
  // The brackets of a placeholder such as `{key}` were trimmed as punctuation.
  const isSecret = !/^#?\{/.test(value) && isSecretValue(secrecy, value);
  return { span: [index, end], isSecret: isSecret && isBareLiteral(assignment, value, text.slice(end, end + 16)) };
}

export const namedValue: Rule = {
  id: NAMED_VALUE,
  cues: NAME_CUES,
  find(scan, index) {
    const { text } = scan;
    const match = matchAt(ASSIGNMENT, text, index);
    if (match === null) return index;
    const [{ length }, , nameClose = '', sign = ' '] = match;
    const { name, before } = nameAt(text, index + length - sign.length - nameClose.length);
    const secrecy = secrecyInText(name, before, nameClose + sign);
    if (secrecy === undefined || before.endsWith(MASK_START)) return index + length;
    const assignment = { name, secrecy, before, sign, nameIsQuoted: /["']/.test(nameClose) };
    const { span, isSecret } = valueAt(text, index + length, assignment);
    if (isSecret) scan.found(...span);
    return span[1];
  },
};
