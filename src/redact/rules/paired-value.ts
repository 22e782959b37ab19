// The value of a secret name, where something other than an assignment ties the two together.
import { MASK_START, QUOTE, type Rule } from '../rule.ts';
import { isSecretValue, looksGenerated, looksRandom, NAME_CUES, NAME_ENDING, secrecyOf } from '../secret-names.ts';
import { EXPRESSION, literalAt, nameAt, NAMED_VALUE, TYPE_OR_VARIABLE } from './named-value.ts';

interface Pair {
  name: string;
  before: string;
  value: string;
  isQuoted: boolean;
}

interface Form {
  /** What stands between the name and the value. */
  link: string;
  /** Matches the end of what stands before the name. */
  lead?: RegExp;
  /** For a value that neither quotes nor spaces end. Sticky. */
  value?: RegExp;
  accepts?: (pair: Pair) => boolean;
}

/** Spaces and line breaks, raw or escaped. */
const SPACE = String.raw`(?:\s|\\{1,8}[nrt])`;
/** Between two fields, also where each is a line of a diff or an item of a list. */
const FIELD_GAP = String.raw`(?:[\s"',+-]|\\{1,15}[nrt"]){1,64}`;
const FIELD_SIGN = `(?:${QUOTE})? ?[:=] ?`;
const LONGEST_RESCAN = 80;
const SETTER = /(?:define|setdefault|[sg]etenv|putenv|environ\.get|set_?(?:property|header))\( ?\\*["']$/i;

const FORMS: readonly Form[] = [
  // { name: 'DB_PASSWORD', value: … } in JSON, YAML, XML attributes and OpenTelemetry
  {
    link: String.raw`${FIELD_GAP}(?:type${FIELD_SIGN}(?:${QUOTE})?\w{1,16}${FIELD_GAP})?(?:parameter)?value${FIELD_SIGN}(?:\{${FIELD_GAP}string_?value${FIELD_SIGN})?`,
    lead: /(?:name|key)\\{0,15}["']? ?[:=] ?\\{0,15}["']?[\w./]{0,80}$/i,
    accepts: ({ value, isQuoted }) =>
      isQuoted || (!EXPRESSION.test(value) && (/\d/.test(value) || !TYPE_OR_VARIABLE.test(value))),
  },
  // A flag and its argument, the arguments of a call, or a tuple. Most such lists only hold names.
  {
    link: `${QUOTE},${SPACE}{0,64}b?(?=${QUOTE})`,
    accepts: ({ name, before, value }) =>
      name.startsWith('--') ? !/^-|\s/.test(value) : SETTER.test(before) || looksRandom(value),
  },
  // The first of a list, as Go writes headers, or a value on the next line.
  {
    link: String.raw`${FIELD_SIGN}(?:\[|(?=\r?\n|\\{1,8}n))${SPACE}{0,64}(?=${QUOTE})`,
    accepts: ({ value }) => looksRandom(value),
  },
  // env.API_KEY || '…'
  {
    link: String.raw`(?:${QUOTE}[\])])? ?(?:\|\||\?\?| or) ?(?=${QUOTE})`,
    accepts: ({ value }) => looksGenerated(value),
  },
  // ${PASSWORD:-…}
  { link: ':[-=]', lead: /\$\{$/, value: /[^\s{}$"'\\]{1,256}(?=\})/y },
  // <password>…</password>
  { link: '>', lead: /<(?:\w+:)?$/, value: /[^<\n]{1,4096}(?=<\/)/y },
  // SQL
  { link: String.raw` (?=\\{0,15}')`, lead: /(?:with|encrypted|login|(?:user|role) \S{1,64}) $/i },
  // A Dockerfile, a tool's settings and .netrc
  {
    link: String.raw`[ \t]{1,16}(?![\s=:-])`,
    lead: new RegExp(
      String.raw`(?:ENV |setx |setenv |config(?:ure)? set [\w./:]{0,64}|(?:machine \S{1,64}|default)${SPACE}{1,16}login \S{1,64}${SPACE}{1,16})$`,
    ),
  },
];

/** A form's link, where what leads up to the name fits too. The lead is checked again later, with its case. */
function ledLink({ link, lead }: Form): string {
  return lead === undefined ? link : `(?=${link})(?<=${lead.source.slice(0, -1)}[\\w-]{1,80})`;
}

/** Built on first use, since a page masks before its first paint. */
let linkedName: RegExp | undefined;
let links: (Omit<Form, 'link'> & { link: RegExp })[] | undefined;

/** The end of what a sticky pattern matches at `index`, or `index`. */
function endOf(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : index;
}

export const pairedValue: Rule = {
  id: NAMED_VALUE,
  cues: NAME_CUES,
  find(scan, cue) {
    const { text } = scan;
    linkedName ??= new RegExp(`${NAME_ENDING.source}(?=${FORMS.map(ledLink).join('|')})`, 'iy');
    const nameEnd = endOf(linkedName, text, cue);
    if (nameEnd === cue) return cue;
    const { name, before } = nameAt(text, nameEnd);
    const secrecy = secrecyOf(name);
    if (secrecy === undefined) return nameEnd;
    links ??= FORMS.map((form) => ({ ...form, link: new RegExp(form.link, 'iy') }));
    for (const { link, lead, value: pattern, accepts } of links) {
      const index = endOf(link, text, nameEnd);
      if (index === nameEnd || lead?.test(before) === false) continue;
      const [start, end] = pattern === undefined ? literalAt(text, index) : [index, endOf(pattern, text, index)];
      const value = text.slice(start, end);
      const isSecret = !value.includes(MASK_START) && text[index] !== '{' && isSecretValue(secrecy, value);
      if (isSecret && accepts?.({ name, before, value, isQuoted: start > index }) !== false) scan.found(start, end);
      // A short value may be the next name. A long one is not scanned twice, which keeps the time linear.
      return value.length > LONGEST_RESCAN ? end : nameEnd;
    }
    return nameEnd;
  },
};
