import type { IUnicodeVersionProvider } from '@xterm/headless';

type Width = 0 | 1 | 2;

const JOINING = /(?!\xad)[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u;
/** Flags are pairs of narrow letters. */
const WIDE =
  /(?!\p{Regional_Indicator})[\p{Emoji_Presentation}\u1100-\u115f\u2329\u232a\u2e80-\u303e\u3040-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;

const known = new Map<number, Width>();

function wcwidth(code: number): Width {
  if (code < 0x300) return code < 0x20 || (code >= 0x7f && code < 0xa0) ? 0 : 1;
  let width = known.get(code);
  if (width === undefined) {
    const character = String.fromCodePoint(code);
    known.set(code, (width = JOINING.test(character) ? 0 : WIDE.test(character) ? 2 : 1));
  }
  return width;
}

/** The emulator's own table is of Unicode 6, where emoji take one cell. Programs today count on two. */
export const modernWidths: IUnicodeVersionProvider = {
  version: 'modern',
  wcwidth,
  // Bit 0 says that the character joins the cell before it, and the next two hold that cell's width.
  charProperties(code, preceding) {
    const width = wcwidth(code);
    const widthBefore = (preceding >> 1) & 3;
    return width === 0 && widthBefore > 0 ? (widthBefore << 1) | 1 : width << 1;
  },
};
