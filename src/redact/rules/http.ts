import { patternRule, WORD_START, type Rule } from '../rule.ts';
import { isPlaceholder, looksGenerated, looksRandom } from '../secret-names.ts';
import { NAMED_VALUE } from './named-value.ts';

const HEADER_COLON = String.raw`(?:\\{0,7}["'])?\]?[ \t]{0,4}(?:[:=]|(?<=["']),)[ \t]{0,8}\[?(?:\\{0,7}["'\x60])?`;
const CREDENTIALS = String.raw`[\w.~+/=:-]+`;

function isLiteral(value: string): boolean {
  return !isPlaceholder(value);
}

/** Not the next word of a sentence, nor a blank such as ACCESS_TOKEN. */
function isCredentials(value: string): boolean {
  return isLiteral(value) && !/^(?:[A-Z]?[a-z]{1,14}|[A-Z_]{1,30})[.:]?$/.test(value);
}

export const httpRules: readonly Rule[] = [
  patternRule(
    'authorization',
    'authorization',
    new RegExp(
      `authorization${HEADER_COLON}(?:basic|bearer|token|digest|negotiate|api-?key|key|bot) (${CREDENTIALS})`,
      'i',
    ),
    isCredentials,
  ),
  patternRule(
    'authorization',
    'bearer',
    new RegExp(String.raw`${WORD_START}[Bb]earer\s{1,4}(${CREDENTIALS})`),
    (token) => token.length >= 16 && isLiteral(token) && looksGenerated(token),
  ),
  patternRule(
    'cookie',
    'cookie',
    new RegExp(String.raw`cookie${HEADER_COLON}([\w.-]{1,64}=[^\s"'\\\x60][^\r\n"'\\\x60]*)`, 'i'),
    (cookies) => isLiteral(cookies.slice(cookies.indexOf('=') + 1)),
  ),
  // A password may itself hold an @, so the host starts after the last one.
  patternRule('url_password', '://', /:\/\/[^\s/:"'<>[]{0,128}:([^\s/"<>\\]{1,256})(?=@[\w[])/, isLiteral),
  // Generated passwords are pasted into connection strings with their slashes unescaped.
  patternRule(
    'url_password',
    '://',
    /(?<!https?|wss?|file):\/\/[\w.-]{0,128}:(?!\d+\/)([\w+/=]{8,256})(?<!\/)(?=@\w)/,
    isLiteral,
  ),
  patternRule(
    'url_password',
    'curl ',
    /curl [^\n]{0,200}?(?<= )(?:-u|--user)[ =]["']?[^\s:"']{1,128}:([^\s"'\\]+)/,
    isLiteral,
  ),
  // A token may stand in the place of the user.
  patternRule('url_password', '://', /:\/\/([\w-]{20,256})(?=(?::|:x-oauth-basic)?@[\w[])/, looksRandom),
  patternRule(NAMED_VALUE, 'key=', /(?<=[?&])key=([\w-]{16,256})(?![\w/%-]|\.\w)/, looksRandom),
  patternRule(
    'url_signature',
    'sig=|signature=',
    /(?:(?<=[?&])sig|(?<=[?&][\w-]{0,12})signature)=([\w%+/=-]+)/i,
    looksGenerated,
  ),
];
