import { plural } from '../../view/quantities.ts';
import type { Piece } from './words.ts';

/** A piece, or a `gap` that says what was left out. */
export interface ShownPiece extends Omit<Piece, 'type'> {
  type: Piece['type'] | 'gap';
  /** Says what was left out of one side alone. */
  isRemark?: true;
}

/** Of unchanged text, on each side of a change. */
const CONTEXT_LINES = 2;
const CONTEXT_LENGTH = 60;
const CHARACTERS_A_LINE = 60;

function headOf(text: string, lines: number, length: number): string {
  const head = text.slice(0, length).split('\n', lines).join('\n');
  return head.length === text.length ? text : head.replace(/(?<=\S) \S{0,16}$|[\ud800-\udbff]$/, '');
}

function tailOf(text: string): string {
  const tail = text.slice(-CONTEXT_LENGTH).split('\n').slice(-CONTEXT_LINES).join('\n');
  return tail.length === text.length ? text : tail.replace(/^\S{0,16} (?=\S)|^[\udc00-\udfff]/, '');
}

function context({ text, after = text }: Piece, part: (text: string) => string): ShownPiece {
  return { type: 'same', text: part(text), after: part(after) };
}

/** The changes with a little around each, in about `room` characters. `isCut` if some of a change did not fit. */
export function abridge(words: readonly Piece[], room: number): { pieces: ShownPiece[]; isCut: boolean } {
  const pieces: ShownPiece[] = [];
  const start = (text: string): string => headOf(text, CONTEXT_LINES, CONTEXT_LENGTH);
  let left = room;
  let isCut = false;
  for (const [index, piece] of words.entries()) {
    const { type, text } = piece;
    // What was removed is never shown without what took its place.
    if (left <= 0 && type !== 'added') {
      const rest = words
        .slice(index)
        .filter((each, at, all) => each.type !== 'same' && (all[at - 1]?.type ?? 'same') === 'same');
      if (rest.length === 0) return { pieces: [...pieces, { type: 'gap', text: ' …' }], isCut };
      return { pieces: [...pieces, { type: 'gap', text: ` … ${plural(rest.length, 'more change')}` }], isCut: true };
    }
    if (type === 'same') {
      const head = index > 0 || words.length === 1 ? [context(piece, start)] : [];
      const tail = index < words.length - 1 ? [context(piece, tailOf)] : [];
      const kept = [...head, ...tail].reduce((sum, each) => sum + each.text.length, 0);
      const isWhole = text.length - kept < CONTEXT_LENGTH / 2;
      const gap = `${head.length > 0 ? ' ' : ''}…${tail.length > 0 ? ' ' : ''}`;
      pieces.push(...(isWhole ? [piece] : [...head, { type: 'gap' as const, text: gap }, ...tail]));
      left -= kept;
      continue;
    }
    const allowed = Math.max(left, room / 2);
    const shown = headOf(text, Math.ceil(allowed / CHARACTERS_A_LINE), allowed);
    const isWhole = text.length - shown.length < CONTEXT_LENGTH / 2;
    pieces.push({ type, text: isWhole ? text : shown });
    if (!isWhole)
      pieces.push({ type, text: `… ${plural(text.length - shown.length, 'more character')}`, isRemark: true });
    isCut ||= !isWhole;
    left -= Math.max(shown.length, CHARACTERS_A_LINE * (shown.split('\n').length - 1));
  }
  return { pieces, isCut };
}
