import type { Loop } from '../analysis/findings/types.ts';
import type { TraceEvent } from '../model/events.ts';
import { countUpTo } from './count-while.ts';
import type { Sequence } from './sequence.ts';

/** The rows of a loop. Folded, it shows its first round, which ends at `hinge`. One that cannot fold has it at `last`. */
export interface LoopBox {
  first: number;
  hinge: number;
  last: number;
  times: number;
}

function boxOf(sequence: Sequence, loop: Loop): LoopBox {
  const [first, lastCall] = [sequence.placeOf(loop.first), sequence.placeOf(loop.last)];
  const last = Math.max(lastCall, sequence.partnerOf(lastCall));
  const round = Math.max(1, Math.floor((last - first + 1) / loop.times));
  return {
    first,
    hinge: Math.min(last - 1, Math.max(first + round - 1, sequence.partnerOf(first))),
    last,
    times: loop.times,
  };
}

/** Whether an agent that the loop did not start was at work among its rows, which a fold would hide as repeats. */
function holdsOthers(sequence: Sequence, { first, last }: LoopBox): boolean {
  const actor = sequence.eventAt(first)?.actor;
  for (let place = first; place <= last; place++) {
    const event = sequence.eventAt(place) as TraceEvent;
    if (event.kind !== 'span' && event.actor !== actor && sequence.placeOf(event.parent) < first) return true;
  }
  return false;
}

/** The loops of a run as boxes in its sequence diagram. Of two that overlap, the first is drawn. */
export class LoopBoxes {
  readonly #boxes: LoopBox[] = [];
  readonly #firsts: Int32Array;

  constructor(sequence: Sequence, loops: readonly Loop[]) {
    const boxes = loops.map((loop) => boxOf(sequence, loop)).sort((left, right) => left.first - right.first);
    for (const box of boxes)
      if (box.first > (this.#boxes.at(-1)?.last ?? -1) && box.last > box.first)
        this.#boxes.push(holdsOthers(sequence, box) ? { ...box, hinge: box.last } : box);
    this.#firsts = Int32Array.from(this.#boxes, ({ first }) => first);
  }

  around(place: number): LoopBox | undefined {
    const box = this.#boxes[countUpTo(this.#firsts, place) - 1];
    return box !== undefined && place <= box.last ? box : undefined;
  }

  /** The rounds after the first nest under its last row. */
  sizeAt(place: number): number {
    const box = this.around(place);
    return box?.hinge === place ? box.last - place + 1 : 1;
  }
}
