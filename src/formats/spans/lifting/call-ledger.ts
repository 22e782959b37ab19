import { textOf } from '../../../json/stringify.ts';
import type { ToolCallEvent } from '../../../model/events.ts';
import { addTo } from '../../../model/maps.ts';
import { SmallMap } from '../../../model/small-map.ts';

/** One tool call, which a trace may show three times: in a reply, as a span, and in every later prompt. */
export interface Call {
  event: ToolCallEvent;
  /** A model's reply has been matched with it. */
  isAsked: boolean;
  /** A tool span has been matched with it. */
  isRun: boolean;
  /** A prompt's result that did not name it by id has been matched with it. */
  isAnswered: boolean;
}

function awaitsSpan({ event, isRun }: Call): boolean {
  return !isRun && event.result === undefined;
}

/** Matches the appearances of each call: by id, or else by name and arguments, or else by name. */
export class CallLedger {
  /** Some call has no id, so an unknown id proves nothing. */
  lacksIds = false;
  readonly #byId = new SmallMap<Call>();
  /** Stacks with the first call of the latest reply on top. They are only filled once an id fails to match. */
  #byLook: Map<string, Call[]> | undefined;
  #unindexed: Call[] = [];

  add(call: Call): void {
    if (call.event.id === '') this.lacksIds = true;
    else this.#byId.set(call.event.id, call);
    if (!call.isRun) this.#unindexed.push(call);
  }

  withId(id: string): Call | undefined {
    return id === '' ? undefined : this.#byId.get(id);
  }

  /** The call that a tool span carries out. */
  awaiting(id: string, name: string, args: () => unknown): Call | undefined {
    const known = this.withId(id);
    if (known?.isRun === false) return known;
    if (id !== '' && known === undefined && !this.lacksIds) return undefined;
    return this.resembling(name, args);
  }

  /** Some frameworks give a tool's span an id of their own, and then only the name and arguments match. */
  resembling(name: string, args: () => unknown): Call | undefined {
    this.#index();
    const byName = this.#top(name);
    return byName && (this.#top(`${name}\n${textOf(args())}`) ?? byName);
  }

  #top(look: string): Call | undefined {
    const stack = this.#byLook?.get(look);
    if (stack === undefined) return undefined;
    for (let call = stack.at(-1); call !== undefined; call = stack.at(-1)) {
      if (awaitsSpan(call)) return call;
      stack.pop();
    }
    return undefined;
  }

  #index(): void {
    if (this.#unindexed.length === 0) return;
    const stacks = (this.#byLook ??= new Map<string, Call[]>());
    const replyOf = ({ event }: Call): number => event.batch ?? event.key;
    const calls = this.#unindexed.filter(awaitsSpan);
    this.#unindexed = [];
    for (const call of calls.sort(
      (left, right) => replyOf(left) - replyOf(right) || right.event.key - left.event.key,
    )) {
      const { name, args } = call.event;
      for (const look of [name, `${name}\n${textOf(args)}`]) addTo(stacks, look, call);
    }
  }
}
