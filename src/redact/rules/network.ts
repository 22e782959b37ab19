import { MASK_START, patternRule, WORD_START, type Rule } from '../rule.ts';
import { isPlaceholder } from '../secret-names.ts';

export const PRIVATE_IP = 'private_ip';

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
/** Four numbers are a version after `pkg==`, `pkg-`, `Agent/`, `version: ` or more numbers. */
const NO_VERSION = String.raw`(?<![=~<>]=|[a-zA-Z][-/]|\d\.|[vV]ersion\W{1,6})`;
/** `10.0.0.0/8` and its kin name the private ranges themselves. */
const NO_RANGE = String.raw`(?!10\.0\.0\.0/8|172\.16\.0\.0/12|192\.168\.0\.0/16)`;
const IN_URL = String.raw`[^\s"'\x60<>\\`;

export const networkRules: readonly Rule[] = [
  patternRule(
    PRIVATE_IP,
    '10.|172.|192.168.',
    new RegExp(
      String.raw`${WORD_START}${NO_VERSION}${NO_RANGE}(?:10\.${OCTET}|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.${OCTET}\.${OCTET}(?!\w|\.\d)`,
    ),
  ),
  patternRule(
    'localhost_url_token',
    'http://localhost|https://localhost|http://127.|https://127.',
    new RegExp(
      String.raw`https?://(?:localhost|127\.0\.0\.1)(?=[:/?])${IN_URL}]{0,512}?[?&](?:token|key|secret)=${IN_URL}&#)]+`,
      'i',
    ),
    (url) => !url.includes(MASK_START) && !isPlaceholder(url.slice(url.lastIndexOf('=') + 1) || url),
  ),
];
