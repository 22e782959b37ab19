import { errorGist } from '../../view/error-gist.ts';
import { abridge, type ShownPiece } from './abridge.ts';
import type { Change } from './changes.ts';
import { captionOf } from './wording.ts';
import type { Piece } from './words.ts';

export interface ShownChange {
  caption: string;
  /** The old text and the new, each empty where that side has nothing. */
  sides: [ShownPiece[], ShownPiece[]];
  /** The sides share words, so that marking the others says something. */
  isPartial: boolean;
}

export interface ShownChanges {
  changes: ShownChange[];
  /** Opening would show more. */
  hasMore: boolean;
}

/** How many changes, and how many characters of each. A text that has no counterpart needs less. */
const BRIEF = { changes: 6, room: 360, roomAlone: 120 };
const OPEN = { changes: Infinity, room: 20_000, roomAlone: 20_000 };

/** An error that only one side has is shown from its cause. */
function briefWords({ field, words }: Change): Piece[] {
  const [piece, ...others] = words;
  if (field !== 'error' || piece === undefined || others.length > 0) return words;
  const gist = errorGist(piece.text);
  return gist === piece.text ? words : [{ type: piece.type, text: `… ${gist}` }];
}

/** The changes of one row, cut to what a page can show. */
export function showChanges(all: readonly Change[], isOpen: boolean): ShownChanges {
  const limits = isOpen ? OPEN : BRIEF;
  let hasMore = all.length > limits.changes;
  const changes = all.slice(0, limits.changes).map((change): ShownChange => {
    const words = isOpen ? change.words : briefWords(change);
    const { pieces, isCut } = abridge(words, words.length > 1 ? limits.room : limits.roomAlone);
    hasMore ||= (isCut && !isOpen) || words !== change.words;
    const before = pieces.filter(({ type }) => type !== 'added');
    const after = pieces.flatMap(({ after: next, ...piece }) =>
      piece.type === 'removed' ? [] : { ...piece, text: next ?? piece.text },
    );
    return {
      caption: captionOf(change),
      sides: [before, after],
      isPartial: pieces.some(({ type }) => type === 'same'),
    };
  });
  return { changes, hasMore };
}
