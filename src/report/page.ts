import { escapeXml } from '../render/xml.ts';
import type { PageContents, ViewerKit } from './kit.ts';

export interface Page {
  title: string;
  /** Those of the viewer. An empty string is a boolean attribute, and undefined is none. */
  attributes: Record<string, string | undefined>;
  /** The sources that the page may connect to. */
  connect?: string;
  contents: PageContents;
}

/** Only the kit's own scripts and style may apply, and nothing is fetched. */
function policyOf({ boot, style, scripts }: ViewerKit, { contents, connect }: Page): string {
  const hashes = [boot, ...Object.values({ ...scripts, ...contents.extras })].map(({ hash }) => hash);
  return [
    "default-src 'none'",
    `script-src ${hashes.join(' ')}`,
    `style-src ${style.hash}`,
    'img-src data:',
    ...(connect === undefined ? [] : [`connect-src ${connect}`]),
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
    'trusted-types lit-html traceglass',
  ].join('; ');
}

/** Without a `<`, nothing in a script element can end it or change how it is parsed. */
function dataScript(id: string, value: object): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`;
}

/** One HTML document that is a viewer and nothing else. scripts/build/page-boot.ts brings it to life. */
export function pageOf(kit: ViewerKit, page: Page): string {
  const attributes = Object.entries(page.attributes)
    .map(([name, value]) => (value === undefined ? '' : value === '' ? ` ${name}` : ` ${name}="${escapeXml(value)}"`))
    .join('');
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<head>',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${escapeXml(policyOf(kit, page))}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="referrer" content="no-referrer">',
    '<meta http-equiv="x-dns-prefetch-control" content="off">',
    `<meta name="generator" content="Traceglass ${page.contents.trace === undefined ? 'viewer' : 'report'}">`,
    `<title>${escapeXml(page.title)}</title>`,
    // Without an icon, a browser asks the server for one.
    '<link rel="icon" href="data:,">',
    `<style>${kit.style.text}</style>`,
    `<script>${kit.boot.text}</script>`,
    '</head>',
    '<body>',
    `<main><h1>${escapeXml(page.title)}</h1><trace-viewer with-url without-drop${attributes}></trace-viewer></main>`,
    '<noscript><p>This page needs JavaScript to show its trace. Save it, and open it in a browser.</p></noscript>',
    '<!-- Traceglass is under the MIT licence. Its THIRD-PARTY-NOTICES.txt has the licences of what is bundled here. -->',
    dataScript('kit', kit),
    dataScript('contents', page.contents),
    '</body>',
    '</html>',
  ].join('\n');
}
