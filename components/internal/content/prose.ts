import { css, html } from 'lit';
import type { MarkedToken } from 'marked';
import { kit } from '../kit.ts';
import { OnDemand } from '../on-demand.ts';
import { remoteImage } from './parts.ts';

/** Until this has loaded, and if it cannot, text shows as it was written. */
export const prose = new OnDemand(async () => {
  const [lexers, templates] = await Promise.all([
    import('../../../src/lazy/markdown.ts'),
    import('./markdown-templates.ts'),
  ]);
  return { ...lexers, ...templates, styles: templates.markdownStyles(css) };
});

export function highlight(code: string, language: string): unknown {
  const tokens = prose.module?.codeTokens(code, language) ?? [{ text: code }];
  return tokens.map(({ text, type = 'oper' }) =>
    type === 'oper' || type === 'var' ? text : html`<span class="token-${type}">${text}</span>`,
  );
}

const proseKit = { ...kit, highlight, remoteImage };

export function renderMarkdown(text: string): unknown {
  const { module } = prose;
  return (
    module?.markdownTokens(text)?.map((token) => module.renderToken(proseKit, token as MarkedToken)) ??
    html`<p>${text}</p>`
  );
}
