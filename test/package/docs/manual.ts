import { readdirSync, readFileSync } from 'node:fs';
import { marked, type Token } from 'marked';

export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export interface Snippet {
  language: string;
  text: string;
  /** The `text` block that follows it. */
  output?: string;
}

export interface Section {
  title: string;
  snippets: Snippet[];
}

/** Every token of a page in reading order, those inside lists and tables included. */
export function tokensOf(page: string): Token[] {
  const tokens: Token[] = [];
  void marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => void tokens.push(token));
  return tokens;
}

export function sectionsWithSnippets(page: string): Section[] {
  const sections: Section[] = [{ title: page, snippets: [] }];
  for (const token of tokensOf(page)) {
    if (token.type === 'heading') sections.push({ title: `${page}: ${token.text}`, snippets: [] });
    if (token.type !== 'code') continue;
    const { snippets } = sections.at(-1)!;
    const previous = snippets.at(-1);
    if (token.lang === 'text' && previous && previous.output === undefined) previous.output = token.text;
    else snippets.push({ language: token.lang ?? '', text: token.text });
  }
  return sections.filter(({ snippets }) => snippets.length > 0);
}
