// One pass over a text finds every place where a rule might match, however many rules there are.
import { addTo } from '../model/maps.ts';

/** Five bits of each of three characters, which ignores case. Other characters that fall together cost only a try. */
const BITS = 5;
const CHARACTER = 2 ** BITS - 1;
const TRIPLE = 2 ** (3 * BITS) - 1;

function standsAt(text: string, index: number, cue: string): boolean {
  for (let offset = 0; offset < cue.length; offset++)
    if ((text.charCodeAt(index + offset) | 32) !== (cue.charCodeAt(offset) | 32)) return false;
  return true;
}

export class Cues {
  readonly #starts = new Uint8Array(TRIPLE + 1);
  readonly #byStart = new Map<number, { cue: string; owner: number }[]>();

  constructor(lists: readonly (readonly string[])[]) {
    for (const [owner, cues] of lists.entries()) {
      for (const cue of cues) {
        const triple = [0, 1, 2].reduce((bits, index) => (bits << BITS) | (cue.charCodeAt(index) & CHARACTER), 0);
        this.#starts[triple] = 1;
        addTo(this.#byStart, triple, { cue, owner });
      }
    }
  }

  /** Calls `visit`, in the order of the text, with the place of each cue and the index of the list that has it. */
  search(text: string, visit: (owner: number, index: number) => void): void {
    const starts = this.#starts;
    const { length } = text;
    for (let index = 0, triple = 0; index < length; index++) {
      triple = ((triple << BITS) | (text.charCodeAt(index) & CHARACTER)) & TRIPLE;
      if (starts[triple] === 0) continue;
      for (const { cue, owner } of this.#byStart.get(triple) ?? [])
        if (standsAt(text, index - 2, cue)) visit(owner, index - 2);
    }
  }
}
