import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { it } from 'node:test';
import { PAGES, tokensOf } from './manual.ts';

/** As GitHub makes them from headings. */
const anchorsOf = (page: string): string[] =>
  tokensOf(page).flatMap((token) =>
    token.type === 'heading'
      ? token.text
          .toLowerCase()
          .replace(/[^\p{L}\p{N} _-]/gu, '')
          .replaceAll(' ', '-')
      : [],
  );

const linksOf = (page: string): { path: string; anchor?: string }[] =>
  tokensOf(page).flatMap((token) => {
    if ((token.type !== 'link' && token.type !== 'image') || URL.canParse(token.href)) return [];
    const [target, anchor] = token.href.split('#');
    return { path: target ? join(dirname(page), target) : page, anchor };
  });

const sourcePathsOf = (page: string): string[] =>
  tokensOf(page).flatMap((token) =>
    token.type === 'codespan' && /^(src|components|test|bench|scripts|demo|\.ci)\/[\w./-]*$/.test(token.text)
      ? token.text
      : [],
  );

it('links lead to files and headings that exist', () => {
  const broken = PAGES.flatMap((page) =>
    linksOf(page)
      .filter(({ path, anchor }) => !existsSync(path) || (anchor !== undefined && !anchorsOf(path).includes(anchor)))
      .map((link) => ({ page, ...link })),
  );
  assert.deepEqual(broken, []);
});

it('the README leads to every page', () => {
  const linked = ['README.md', ...linksOf('README.md').map(({ path }) => path)];
  assert.deepEqual(
    PAGES.filter((page) => !linked.includes(page)),
    [],
  );
});

it('the pages for contributors name paths that exist', () => {
  const paths = ['CONTRIBUTING.md', 'docs/architecture.md'].flatMap(sourcePathsOf);
  assert.ok(paths.includes('src/formats/index.ts'));
  assert.deepEqual(
    paths.filter((path) => !existsSync(path)),
    [],
  );
});
