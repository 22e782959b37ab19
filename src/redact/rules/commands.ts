// Passwords that only the command around them gives away.
import { patternRule, QUOTE, WORD_START, type Rule } from '../rule.ts';
import { isPlaceholder } from '../secret-names.ts';
import { NAMED_VALUE } from './named-value.ts';

/** Between the words of a command line, or of a list of arguments. */
const BREAK = String.raw`(?: {1,8}|${QUOTE},\s{0,32}${QUOTE})`;
const OTHER_ARGUMENTS = String.raw`(?=[ "'\\])(?:(?!\\n)[^\n|;&]){0,200}?(?<=[ "'])`;
/** In quotes of its own it may hold spaces. */
const ARGUMENT = String.raw`(?:${QUOTE})?((?<=')[^'\n]{1,128}(?=')|[^\s"'\x60\\,-][^\s"'\x60\\]*)`;

/** Not a blank, nor the ports that `-p` publishes. */
function isPassword(value: string): boolean {
  return !isPlaceholder(value) && !/^[\d.]+:[\d:]+;?$|^[\s,[]/.test(value);
}

function argumentRule(command: string, rest: string): Rule {
  const pattern = `${WORD_START}(?:${command})${rest}${ARGUMENT}`;
  return patternRule(NAMED_VALUE, command, pattern, isPassword);
}

export const commandRules: readonly Rule[] = [
  // A directory of that name is no command.
  argumentRule('mysql|mariadb', String.raw`(?<!(?<!bin)/\w{5,7})(?:dump|admin)?${OTHER_ARGUMENTS}-p(?!\\*["'][,\]])`),
  argumentRule('sshpass', `${BREAK}-p(?:${BREAK})?`),
  argumentRule('docker|podman|registry', `${BREAK}login${OTHER_ARGUMENTS}-p${BREAK}`),
  argumentRule('redis-cli', `${OTHER_ARGUMENTS}-a${BREAK}`),
  argumentRule(
    'IDENTIFIED|identified',
    String.raw`(?<=IDENTIFIED|user \S{1,80} identified) (?:(?:WITH|with) \w{1,32} )?(?:BY|by) (?=\\*')`,
  ),
];
