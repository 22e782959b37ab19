// One pass over a text finds every place where a rule might match, however many rules there are.
import { addTo } from '../model/maps.ts';

/** A long text is searched a block at a time. */
const BLOCK = 4096;
/** 1 for the start of a cue, by five bits of each of its first three characters. That ignores case. */
const STARTS = /* @__PURE__ */ new Uint8Array(2 ** 15);
/** 1 for what may be a control character, by its code. */
const CONTROLS = /* @__PURE__ */ new Uint8Array(2 ** 16);
const HITS = /* @__PURE__ */ new Int32Array(BLOCK + 1);

type Visit = (owner: number, index: number) => void;

function tripleAt(text: string, index: number): number {
  return (
    ((text.charCodeAt(index) & 31) << 10) | ((text.charCodeAt(index + 1) & 31) << 5) | (text.charCodeAt(index + 2) & 31)
  );
}

/**
 * Most of redaction's time is spent here, so the loop makes no call. It fills `HITS` with the places where a cue may
 * start, and returns twice their count, plus one if it saw a control character.
 */
function sift(text: string, start: number, end: number): number {
  let count = 0;
  let control = 0;
  for (let index = start, triple = 0; index < end; index++) {
    const code = text.charCodeAt(index);
    control |= CONTROLS[code] as number;
    triple = ((triple << 5) | (code & 31)) & 0x7fff;
    if (STARTS[triple] === 1 && index >= start + 2) HITS[count++] = index - 2;
  }
  return 2 * count + control;
}

function standsAt(text: string, index: number, cue: string): boolean {
  for (let offset = cue.length - 1; offset >= 0; offset--)
    if ((text.charCodeAt(index + offset) | 32) !== (cue.charCodeAt(offset) | 32)) return false;
  return true;
}

export class Cues {
  readonly #byStart = new Map<number, { cue: string; owner: number }[]>();

  constructor(lists: readonly (readonly string[])[]) {
    CONTROLS.fill(1, 0, 32).fill(0, 9, 11).fill(0, 13, 14).fill(1, 0x7f, 0xa0).fill(1, 0x202a, 0x206a);
    for (const [owner, cues] of lists.entries()) {
      for (const cue of cues) {
        STARTS[tripleAt(cue, 0)] = 1;
        addTo(this.#byStart, tripleAt(cue, 0), { cue, owner });
      }
    }
  }

  /**
   * Calls `visit`, in the order of the text, with the place of each cue and the index of the list that has it. Returns
   * whether it saw what may be a control character, which spares a second pass.
   */
  search(text: string, visit: Visit): boolean {
    const { length } = text;
    let control = 0;
    for (let start = 0; start < length; start += BLOCK) {
      const sifted = sift(text, start, Math.min(length, start + BLOCK + 2));
      control |= sifted & 1;
      for (let hit = 0; hit < sifted >> 1; hit++) {
        const index = HITS[hit] ?? 0;
        for (const { cue, owner } of this.#byStart.get(tripleAt(text, index)) ?? [])
          if (standsAt(text, index, cue)) visit(owner, index);
      }
    }
    return control === 1;
  }
}
