/* eslint-disable no-control-regex -- escape sequences are the subject of this file */

const MODE_SWITCH = /\x1b\[\?([\d;]{1,40})([hl])/g;
const LONGEST_SWITCH = 44;
const ESCAPE = 0x1b;

/** How a shell expects each mode: the cursor shown, lines wrapped, and no other screen, mouse or special keys. */
const USUAL = new Map([
  ...['7', '25'].map((mode) => [mode, 'h'] as const),
  ...['1', '47', '1000', '1002', '1003', '1004', '1006', '1047', '1049', '2004', '2026'].map(
    (mode) => [mode, 'l'] as const,
  ),
]);

/** Follows the modes that a program sets, so that they can be undone if it dies before it does so itself. */
export class ScreenModes {
  readonly #unusual = new Set<string>();
  #tail = '';

  read(bytes: Buffer): void {
    if (this.#tail === '' && !bytes.includes(ESCAPE)) return;
    const text = this.#tail + bytes.toString('latin1');
    for (const [, modes = '', state] of text.matchAll(MODE_SWITCH)) {
      for (const mode of modes.split(';')) {
        if ((USUAL.get(mode) ?? state) === state) this.#unusual.delete(mode);
        else this.#unusual.add(mode);
      }
    }
    this.#tail = /\x1b(?:\[(?:\?[\d;]*)?)?$/.exec(text.slice(-LONGEST_SWITCH))?.[0] ?? '';
  }

  get undoing(): string {
    return [...this.#unusual].map((mode) => `\x1b[?${mode}${USUAL.get(mode)}`).join('');
  }
}
