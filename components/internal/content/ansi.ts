import { html } from 'lit';
import { plainText } from '../../../src/view/plain-text.ts';
import { payloads } from './payloads.ts';

const ESCAPE = '\x1b[';

/** Terminal output with its colours, mapped onto the theme so that they stay readable. Other sequences are dropped. */
export function renderAnsi(text: string): unknown {
  if (!text.includes(ESCAPE) || payloads.module === undefined) return plainText(text);
  return payloads.module
    .styledStretches(text)
    .map(({ content, styles }) =>
      styles.length === 0
        ? plainText(content)
        : html`<span class=${styles.map((name) => `ansi-${name}`).join(' ')}>${plainText(content)}</span>`,
    );
}
