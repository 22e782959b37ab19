import type { TemplateResult } from 'lit';
import type { MarkedToken, Token, Tokens } from 'marked';
import type { Kit } from '../kit.ts';
import type { remoteImage } from './parts.ts';

export { markdownStyles } from './markdown.styles.ts';

/** This file is loaded on first use, with the lexers, so it is handed what it needs of the page. */
export interface ProseKit extends Kit {
  highlight: (code: string, language: string) => unknown;
  remoteImage: typeof remoteImage;
}

const MAX_NESTING = 16;
const ENTITIES: Partial<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", nbsp: '\u00a0' };

function renderTable(
  { html }: Kit,
  { header, rows }: Tokens.Table,
  inner: (tokens: Token[]) => unknown,
): TemplateResult {
  return html`<div class="table" tabindex="0">
    <table>
      <thead>
        <tr>
          ${header.map(({ tokens, align }) => html`<th class=${align ?? ''}>${inner(tokens)}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${row.map(({ tokens, align }) => html`<td class=${align ?? ''}>${inner(tokens)}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** Markdown as templates: nothing in it ever becomes markup of its own. */
export function renderToken(kit: ProseKit, token: MarkedToken, depth = 0): unknown {
  const { html, highlight, remoteImage } = kit;
  if (depth > MAX_NESTING) return token.raw;
  const inner = (tokens: Token[]): unknown[] =>
    tokens.map((child) => renderToken(kit, child as MarkedToken, depth + 1));
  switch (token.type) {
    case 'space':
      return undefined;
    case 'text':
      return token.tokens
        ? inner(token.tokens)
        : token.raw.replace(
            /&(#?\w+);/g,
            (whole, name: string) => (Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : undefined) ?? whole,
          );
    case 'escape':
      return token.text;
    case 'br':
      return '\n';
    case 'paragraph':
      return html`<p>${inner(token.tokens)}</p>`;
    // A trace's headings are not the page's.
    case 'heading':
      return html`<p class="heading level-${token.depth}">${inner(token.tokens)}</p>`;
    case 'strong':
      return html`<strong>${inner(token.tokens)}</strong>`;
    case 'em':
      return html`<em>${inner(token.tokens)}</em>`;
    case 'del':
      return html`<del>${inner(token.tokens)}</del>`;
    case 'codespan':
      return html`<code class="code">${token.text}</code>`;
    case 'code':
      return html`<pre class="code">
${highlight(token.text, /^\S*/.exec(token.lang ?? '')?.[0].toLowerCase() ?? '')}</pre>`;
    case 'blockquote':
      return html`<blockquote>${inner(token.tokens)}</blockquote>`;
    case 'hr':
      return html`<hr />`;
    case 'list':
      return token.ordered
        ? html`<ol start=${token.start}>
            ${inner(token.items)}
          </ol>`
        : html`<ul>
            ${inner(token.items)}
          </ul>`;
    case 'list_item':
      return html`<li>${inner(token.tokens)}</li>`;
    case 'table':
      return renderTable(kit, token, inner);
    case 'link':
      if (!/^(?:https?:\/\/|mailto:)/i.test(token.href))
        return html`<span title=${token.href}>${inner(token.tokens)}</span>`;
      return html`<a href=${token.href} title=${token.href} target="_blank" rel="noopener noreferrer nofollow"
        >${inner(token.tokens)}</a
      >`;
    case 'image':
      return remoteImage(token.href, token.text || 'Image') ?? token.raw;
    // Tags in a prompt are its words, and stay as they were written.
    case 'html':
      return token.block ? html`<p>${token.raw.trimEnd()}</p>` : token.raw;
    case 'def':
      return html`<p class="muted">${token.raw.trimEnd()}</p>`;
    default:
      return token.raw;
  }
}
