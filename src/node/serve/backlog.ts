import { EventEmitter, once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { plural } from '../../view/quantities.ts';
import type { Entry } from './entries.ts';
import type { Outlet } from './outlet.ts';

/** The characters of the latest entries that are kept for viewers, counting so many for each besides its line. */
const MAX_SIZE = 128 << 20;
const OVERHEAD = 100;
const BATCH_SIZE = 1 << 18;
/** Entries that come one by one leave in batches, this many milliseconds apart. */
const LINGER = 10;

/** The latest entries that a server has received. Each viewer reads at its own pace, and never holds up a producer. */
export class Backlog {
  readonly #maxSize: number;
  readonly #entries = new Map<number, Entry>();
  readonly #events = new EventEmitter().setMaxListeners(0);
  /** The ids of the oldest entry that is held, and of the next to come. */
  #first = 0;
  #next = 0;
  #size = 0;

  constructor(maxSize = MAX_SIZE) {
    this.#maxSize = maxSize;
  }

  add(entries: readonly Entry[]): void {
    for (const { source, line } of entries) {
      this.#entries.set(this.#next++, { source, line });
      this.#size += line.length + OVERHEAD;
    }
    while (this.#size > this.#maxSize && this.#entries.size > 1) {
      this.#size -= (this.#entries.get(this.#first)?.line.length ?? 0) + OVERHEAD;
      this.#entries.delete(this.#first++);
    }
    this.#events.emit('added');
  }

  /** Until the outlet's signal stops it. Even then, what has been received is added for the viewer's last read. */
  async feed(outlet: Outlet, lastId: string | undefined): Promise<never> {
    const { signal } = outlet;
    const resumes = lastId !== undefined && /^\d+$/.test(lastId) && Number(lastId) < this.#next;
    let id = resumes ? Number(lastId) + 1 : 0;
    if (!resumes) outlet.mark({ $traceglass: 'start' });
    try {
      for (let isReady = false; ;) {
        id = this.#fill(outlet, id);
        if (id === this.#next && !isReady) outlet.mark({ $traceglass: 'ready' });
        isReady ||= id === this.#next;
        await outlet.send();
        if (id < this.#next || !isReady) continue;
        await once(this.#events, 'added', { signal });
        await setTimeout(LINGER, undefined, { signal });
      }
    } finally {
      this.#fill(outlet, id);
    }
  }

  /** Adds a batch from `from` on, and returns the id after it. */
  #fill(outlet: Outlet, from: number): number {
    let id = Math.max(from, this.#first);
    if (id > from) {
      const message = `The server had already dropped ${plural(id - from, 'record')} to save memory.`;
      outlet.mark({ $traceglass: 'problem', message }, id - 1);
    }
    for (let entry = this.#entries.get(id); entry && outlet.pendingSize < BATCH_SIZE; entry = this.#entries.get(id))
      outlet.add(entry, id++);
    return id;
  }
}
