/** `certain` names hold nothing but credentials. `possible` ones, such as `token`, also hold ordinary words. */
export type Secrecy = 'certain' | 'possible';

const SECRET_WORD = 'pass(?:word|wd|phrase)?s?|pwd|secrets?|token|keys?|auth(?:orization)?|credentials?|cookie';
/** How each of those words starts. */
export const NAME_CUES = ['pass', 'pwd', 'secret', 'token', 'key', 'auth', 'credential', 'cookie'];
/** Says which of several secrets is meant. */
const QUALIFIER = String.raw`v?\d{1,3}|prod(?:uction)?|dev|staging|test|live|local|old|new|backup|value|b(?:ase)?64|confirm(?:ation)?`;
/** How every secret name ends. Its one group captures, or V8 would unroll it into code that is slow to compile. */
export const NAME_ENDING = new RegExp(String.raw`(?:${SECRET_WORD})(-?(?:${QUALIFIER})|_[a-z\d]{1,12}){0,2}`, 'i');
const QUALIFIERS = new RegExp(`(?:[_-]?(?:${QUALIFIER})){1,2}$`, 'i');
/** The last word of a variable such as `API_KEY_BILLING`, unless it makes that a fact about the secret. */
const VARIABLE_SUFFIX =
  /(?<=^[A-Z\d_]+)_(?!(?:ID|NAME|FILE|PATH|DIR|UR[LI]|ARN|REF|HASH|TYPE|HEADER|FIELD|PREFIX|PATTERN|REGEXP?|CHARS|VERSION|ALGORITHM|ENV|VAR)S?$)[A-Z\d]+$/;

const CERTAIN = new RegExp(
  `(?:${[
    'pass_?(?:word|wd|phrase)s?',
    '(?:^|_)(?:db|database|mysql|pg|redis|smtp|mail|ftp|ssh|user|admin|root)_?(?:pass|pwd)',
    'secret(?:_key_base)?',
    '(?:api|access|secret|private|signing|encryption|master|license|account|subscription|auth|role)_?keys?',
    '(?:access|refresh|auth|api|bearer|session|security|private|bot|(?:^|_)(?:id|github|gitlab|gh|npm|hf|slack))_?token',
  ].join('|')})$`,
);
const POSSIBLE = /(?:token|(?:^|_)(?:pass|pwd|secrets|auth|authorization|credentials?|cookie))$/;
/** Cursors, a tokenizer's symbols, and questions about a secret. */
const HARMLESS =
  /(?:page|next|continuation|pagination|sync|cancel|cancellation|idempotency|progress|stop|start|end|eos|bos|pad|unk|first|last)_?token$|^(?:has|is|use|needs?|requires?|show|hide)_/;
/** A variable such as `STRIPE_KEY`, or a header such as `x-gateway-key`. In other names, `key` is rarely a secret. */
const KEY_NAME = /^[A-Z][A-Z\d_]*_KEY$|^[xX]-.+-[kK]ey$/;
const OTHER_KEY = /(?:public|cache|storage|primary|foreign|sort|partition|idempotency)_key$/;
const LONGEST_NAME = 80;

function secrecyOfStem(name: string): Secrecy | undefined {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[-. ]/g, '_')
    .toLowerCase();
  if (HARMLESS.test(words)) return undefined;
  if (CERTAIN.test(words)) return 'certain';
  return POSSIBLE.test(words) || (KEY_NAME.test(name) && !OTHER_KEY.test(words)) ? 'possible' : undefined;
}

const hasCue = (name: string): boolean => NAME_CUES.some((cue) => name.includes(cue));

export function secrecyOf(name: string): Secrecy | undefined {
  if (name.length > LONGEST_NAME || !hasCue(name.toLowerCase())) return undefined;
  const stem = name.replace(QUALIFIERS, '');
  const secrecy = secrecyOfStem(stem);
  if (secrecy !== undefined || !VARIABLE_SUFFIX.test(stem)) return secrecy;
  return secrecyOfStem(stem.replace(VARIABLE_SUFFIX, '')) === 'certain' ? 'possible' : undefined;
}

/** A reference to a secret, or a blank left for one. */
const PLACEHOLDER =
  /^(?:\$[{(]|\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d)$|\{\{|#?\{[\w.]*\}$|<[\w -]*>$|%s(?:\W|$)|%\w+%$|(?:[\w-]{0,12}(?:\.\.\.|…)|[*xX•]*|\W{1,3})$|(?:your|YOUR)[-_ ])/;
const NOT_A_VALUE =
  /^(?:null|nil|none|undefined|true|false|yes|no|required|optional|&?str|string|[~^]?\d+\.\d+\.\d+|\[?redacted\]?)$/i;
/** What a form says about a secret. */
const FORM_MESSAGE =
  /^(?:Enter|Please|Invalid|Incorrect) |^(?:Passwords?|API key|Secret|Token) (?:is required|must|should|cannot|do(?:es)? not)\b/;
const ONLY_A_MASK = /^(?:\w{1,12} )?\[REDACTED:\w+\]$/;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value) || NOT_A_VALUE.test(value) || FORM_MESSAGE.test(value) || ONLY_A_MASK.test(value);
}

/** Unlike a word, a phrase or a path. */
export function looksGenerated(value: string): boolean {
  if (value.length < 8 || /\s|^[/~.]|^[A-Za-z]:\\|:\/\/|\[REDACTED:/.test(value)) return false;
  return /\d/.test(value) ? /[A-Za-z]/.test(value) : value.length >= 20 && /^[A-Za-z+/=]*$/.test(value);
}

/** Unlike an identifier too, such as `S3_BUCKET` or `sha256`. For places where mostly those stand. */
export function looksRandom(value: string): boolean {
  return looksGenerated(value) && /\d[A-Za-z]{1,8}\d/.test(value) && /^[\w+/=.~!@#$%^&*-]+$/.test(value);
}

/** Whether a literal value is a credential, given the name that it has. */
export function isSecretValue(secrecy: Secrecy, value: string): boolean {
  return !isPlaceholder(value) && (secrecy === 'certain' || looksGenerated(value));
}
