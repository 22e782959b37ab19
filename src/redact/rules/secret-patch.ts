// The hunks of a secret file in a unified diff, or in the patches that OpenAI's models write.
import { matchAt, type Rule } from '../rule.ts';

export const SECRET_FILE = 'secret_file';

const HEADER =
  /(?<=^|\n)(?:\*\*\* (?:Add|Update) File: |(?<=--- ([^\t\r\n]{1,256})[^\n]{0,64}\n)\+\+\+ (?=\/dev\/null)|\+\+\+ )([^\t\r\n]{1,256})[^\n]{0,64}\n/y;
const AFTER_HUNKS = /\r?\n(?:--- .{1,320}\r?\n\+\+\+ |(?![-+ @\\]|\r?\n[-+ @]|\*\*\* Move))/g;

export const secretPatch: Rule = {
  id: SECRET_FILE,
  cues: ['+++ ', '*** '],
  find(scan, index) {
    const { text } = scan;
    const header = matchAt(HEADER, text, index);
    if (header === null) return index;
    const start = index + header[0].length;
    if (!/[-+ @*]/.test(text.charAt(start)) || !scan.hidesFile(header[1] ?? header[2] ?? '')) return start;
    const end = matchAt(AFTER_HUNKS, text, start - 1)?.index ?? text.length;
    if (end > start) scan.found(start, end);
    return end;
  },
};
