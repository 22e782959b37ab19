// GitHub looks for mentions, issues, commits and emoji after it has parsed the Markdown, so a backslash stops none of
// them. It looks everywhere but in code. So whatever is not a plain word is written as code.
import { codeSpan } from '../../render/markdown-syntax.ts';
import { lineStart, shortLine } from '../../render/mermaid-label.ts';

/** Letters or a small number, which can be neither markup nor a reference. */
const PLAIN = /^(?:\p{L}[\p{L}\p{M}]*(?:['’-][\p{L}\p{M}]+)*|\d{1,6}(?:[.,]\d{1,3})*%?)$/u;
/** A word, and the punctuation of the sentence around it. */
const WORD = /^([("'“]?)(.*?)(["'”)]?[.,;:?…]?)$/s;

function clipped(text: string, length: number): string {
  return shortLine(lineStart(text, length), length);
}

/** Parsers differ over a pipe behind a backslash in a table, so that pipe stands between two spans. */
function inTable(line: string): string {
  return line
    .split(/(?<=\\)\|/)
    .map((piece) => piece && codeSpan(piece).replaceAll('|', '\\|'))
    .join('\\|');
}

/** Any text as code in a table's cell, on one line of at most `length` characters. */
export function code(text: string, length: number): string {
  return inTable(clipped(text, length));
}

/** Any text as a sentence, on one line of at most `length` characters: in a table's cell or, with `codeSpan`, outside. */
export function words(text: string, length: number, asCode: (line: string) => string = inTable): string {
  return clipped(text, length)
    .split(' ')
    .map((word) => {
      const [, before = '', core = '', after = ''] = WORD.exec(word) ?? [];
      if (PLAIN.test(core) && core.toLowerCase() !== 'www') return word;
      // Brackets and quotes that belong to the word stay with it.
      return core === '' || /[("'“]/.test(core) ? word && asCode(word) : before + asCode(core) + after;
    })
    .join(' ');
}

/** One line of text as a heading. A command line, or any that is not mostly words, reads better as code throughout. */
export function heading(line: string, isCommand = false): string {
  const sentence = words(line, line.length, codeSpan);
  const all = sentence.split(' ');
  return `## ${isCommand || all.filter((word) => word.includes('`')).length > all.length / 4 ? codeSpan(line) : sentence}`;
}

export function row(...cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

/** The head of a table. */
export function columns(...names: string[]): string {
  return `${row(...names)}\n${row(...names.map(() => '---'))}`;
}

/** A block that is closed until it is clicked. */
export function folded(summary: string, body: string): string {
  return `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;
}
