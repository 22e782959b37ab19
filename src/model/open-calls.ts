import type { ToolCallEvent } from './events.ts';

/** Few calls are open at once in most logs, and searching a short list beats hashing every id. */
const MAX_LISTED = 16;

/** Calls that fit the same result: the latest batch is taken first, and each batch in order. */
class CallQueue {
  #batch: ToolCallEvent[] = [];
  #next = 0;
  #earlier: ToolCallEvent[] = [];

  add(call: ToolCallEvent): void {
    if (call.batch === undefined || call.batch !== this.#batch[0]?.batch) {
      for (const unanswered of this.#batch.slice(this.#next).reverse()) this.#earlier.push(unanswered);
      this.#batch = [];
      this.#next = 0;
    }
    this.#batch.push(call);
  }

  /** A call sits in several queues, so it may have been answered through another. */
  peek(): ToolCallEvent | undefined {
    while (this.#batch[this.#next]?.result !== undefined) this.#next++;
    while (this.#earlier.at(-1)?.result !== undefined) this.#earlier.pop();
    return this.#batch[this.#next] ?? this.#earlier.at(-1);
  }
}

function enqueue(queues: Map<string, CallQueue>, key: string, call: ToolCallEvent): void {
  let queue = queues.get(key);
  if (queue === undefined) queues.set(key, (queue = new CallQueue()));
  queue.add(call);
}

/** Of two calls that fit, whether the later one is the better match. */
function supersedes(later: ToolCallEvent, earlier: ToolCallEvent | undefined): boolean {
  return earlier === undefined || later.batch === undefined || later.batch !== earlier.batch;
}

/**
 * Finds the call that a result answers: by id, or by name where the result has none. Logs reuse ids, so among the
 * calls that fit, the latest batch wins, and within a batch the earliest call.
 */
export class OpenCalls {
  #recent: ToolCallEvent[] = [];
  #index: { byId: Map<string, CallQueue>; byName: Map<string, CallQueue>; all: CallQueue } | undefined;

  add(call: ToolCallEvent): void {
    const recent = this.#recent;
    while (recent.length > 0 && recent[recent.length - 1]?.result !== undefined) recent.pop();
    if (recent.length === MAX_LISTED) this.#indexUnanswered();
    this.#recent.push(call);
  }

  /** A call stays open until its `result` is set. */
  find(id: string, name: string): ToolCallEvent | undefined {
    if (id !== '') return this.#findBy('id', id) ?? this.#findBy('id', '');
    return name === '' ? this.#findBy(undefined, '') : this.#findBy('name', name);
  }

  #findBy(field: 'id' | 'name' | undefined, value: string): ToolCallEvent | undefined {
    let found: ToolCallEvent | undefined;
    if (this.#index?.all.peek() === undefined) this.#index = undefined;
    else {
      const { byId, byName, all } = this.#index;
      found = (field === undefined ? all : (field === 'id' ? byId : byName).get(value))?.peek();
    }
    for (const call of this.#recent) {
      if (call.result !== undefined || (field !== undefined && (field === 'id' ? call.id : call.name) !== value))
        continue;
      if (supersedes(call, found)) found = call;
    }
    return found;
  }

  #indexUnanswered(): void {
    for (const call of this.#recent) {
      if (call.result !== undefined) continue;
      this.#index ??= { byId: new Map(), byName: new Map(), all: new CallQueue() };
      enqueue(this.#index.byId, call.id, call);
      enqueue(this.#index.byName, call.name, call);
      this.#index.all.add(call);
    }
    this.#recent = [];
  }
}
