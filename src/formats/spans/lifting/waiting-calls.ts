import { entryOf } from '../../../model/maps.ts';
import type { Call } from './call-ledger.ts';

interface Queue {
  calls: Call[];
  next: number;
}

function newQueue(): Queue {
  return { calls: [], next: 0 };
}

function keyOf(lacksId: boolean, name: string | undefined): string {
  return `${lacksId}${name === undefined ? '' : ` ${name}`}`;
}

/** Calls in the order in which they were made, for what names one by no known id. */
export class WaitingCalls {
  readonly #all: Queue;
  readonly #isSettled: (call: Call) => boolean;
  /** Only filled once the first call that waits is not the one. */
  #byLook: Map<string, Queue> | undefined;
  #indexed = 0;

  /** A call that is settled stays so. */
  constructor(calls: Call[], isSettled: (call: Call) => boolean) {
    this.#all = { calls, next: 0 };
    this.#isSettled = isSettled;
  }

  get calls(): readonly Call[] {
    return this.#all.calls;
  }

  add(call: Call): void {
    this.#all.calls.push(call);
  }

  /** The first of that name, or of any. Of it and `id`, one must be empty, since they would otherwise differ. */
  find(id: string, name: string | undefined): Call | undefined {
    const first = this.#headOf(this.#all);
    if (first === undefined) return undefined;
    if ((id === '' || first.event.id === '') && (name === undefined || first.event.name === name)) return first;
    const byLook = (this.#byLook ??= new Map<string, Queue>());
    for (const call of this.calls.slice(this.#indexed))
      for (const lacksId of call.event.id === '' ? [false, true] : [false])
        for (const named of [undefined, call.event.name])
          entryOf(byLook, keyOf(lacksId, named), newQueue).calls.push(call);
    this.#indexed = this.calls.length;
    const queue = byLook.get(keyOf(id !== '', name));
    return queue && this.#headOf(queue);
  }

  #headOf(queue: Queue): Call | undefined {
    let call = queue.calls[queue.next];
    while (call !== undefined && this.#isSettled(call)) call = queue.calls[++queue.next];
    return call;
  }
}
