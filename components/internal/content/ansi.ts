import Anser from 'anser';
import { html } from 'lit';
import { plainText } from '../../../src/view/plain-text.ts';

const ESCAPE = '\x1b[';
const NAMED_COLOUR = /^ansi-(?:bright-)?(red|green|yellow|blue|magenta|cyan|black)$/;

/** Terminal output with its colours, mapped onto the theme so that they stay readable. Other sequences are dropped. */
export function renderAnsi(text: string): unknown {
  if (!text.includes(ESCAPE)) return plainText(text);
  return Anser.ansiToJson(text, { use_classes: true, remove_empty: true }).map(({ content, fg, bg, decorations }) => {
    const colour = NAMED_COLOUR.exec(bg)?.[1] ?? NAMED_COLOUR.exec(fg)?.[1];
    const classes = [colour, ...decorations].filter(Boolean).map((name) => `ansi-${name}`);
    return classes.length === 0
      ? plainText(content)
      : html`<span class=${classes.join(' ')}>${plainText(content)}</span>`;
  });
}
