import type { EventKey, TraceEvent } from '../model/events.ts';
import { finish, type Steps } from '../model/steps.ts';
import type { Run } from '../model/trace.ts';
import { countUp } from './batches.ts';
import { Cast, type Party } from './cast.ts';
import { ConversationArrivals } from './conversation-arrivals.ts';
import { findDialogue, isReturn } from './dialogue.ts';
import { systemPromptOf } from './labels.ts';
import { assignLanes, type Lane } from './lanes.ts';
import type { Outline } from './outline.ts';
import { RowIndex } from './row-index.ts';
import { censusOf } from './run-census.ts';
import { withRoom } from './with-room.ts';

/** Lanes are bits of one integer. */
const MAX_LANES = 24;

export interface SequenceRow {
  event: TraceEvent;
  /** Lane indexes; the same for a note. */
  from: number;
  to: number;
  /** The party concerned, where its lane stands for several. */
  within: Party | undefined;
  /** Lanes on which a call is at work above and below this row's arrow, a bit each. */
  busyAbove: number;
  busyBelow: number;
}

/** A run laid out as a sequence diagram. It keeps a few numbers for each event; a row is made only to be shown. */
export class Sequence implements Outline {
  lanes: Lane[] = [];
  #events: TraceEvent[] = [];
  readonly #run: Run;
  readonly #room: number;
  readonly #cast: Cast;
  readonly #arrivals: ConversationArrivals;
  /** How many events each party receives. */
  readonly #uses: number[] = [];
  #from: Uint32Array = new Uint32Array(0);
  #to: Uint32Array = new Uint32Array(0);
  #busy: Uint32Array = new Uint32Array(0);
  /** For the row of a call or an answer: one more than the row of the other. */
  #partners: Uint32Array = new Uint32Array(0);
  readonly #index: RowIndex;
  readonly #laneOfParty: number[] = [];
  readonly #batches = new Map<EventKey, Map<EventKey, number>>();

  private constructor(run: Run, room: number) {
    this.#run = run;
    this.#room = Math.min(room, MAX_LANES);
    this.#cast = new Cast(run, censusOf(run));
    this.#arrivals = new ConversationArrivals(run);
    this.#index = new RowIndex(run.events);
  }

  /** Of some events alone, it is a sketch, and must not be grown. */
  static *of(run: Run, room: number, some?: readonly TraceEvent[]): Steps<Sequence> {
    const sequence = new Sequence(run, room);
    const prompt = systemPromptOf(run);
    const dialogue = yield* findDialogue(some ?? run.events.slice(), censusOf(run), run.events);
    sequence.#events = ((prompt === undefined ? [] : [prompt]) as TraceEvent[]).concat(dialogue);
    yield* sequence.#layOutFrom(0);
    return sequence;
  }

  get speaks(): boolean {
    return this.#arrivals.speaks;
  }

  get length(): number {
    return this.#events.length;
  }

  grow(): boolean {
    const added = this.#arrivals.take();
    if (added === undefined || (censusOf(this.#run).lastOutOfTurn ?? -1) >= (added[0]?.key ?? Infinity)) return false;
    const first = this.#events.length;
    for (const event of added) this.#events.push(event);
    this.#batches.clear();
    finish(this.#layOutFrom(first));
    return true;
  }

  eventAt(index: number): TraceEvent | undefined {
    return this.#events[index];
  }

  placeOf(key: EventKey | undefined): number {
    return this.#index.rowOf(key);
  }

  sizeAt(): number {
    return 1;
  }

  /** The row of a call's answer, or of an answer's call; -1 for any other row. */
  partnerOf(index: number): number {
    return (this.#partners[index] ?? 0) - 1;
  }

  row(index: number): SequenceRow | undefined {
    const event = this.#events[index];
    if (event === undefined) return undefined;
    const calls = event.kind === 'tool_call' || (event.kind === 'span' && !isReturn(event));
    const party = (calls ? this.#to[index] : this.#from[index]) ?? 0;
    const isGrouped = (this.lanes[this.#laneOfParty[party] ?? 0]?.members.length ?? 0) > 1;
    return {
      event,
      from: this.#laneAt(this.#from, index),
      to: this.#laneAt(this.#to, index),
      within: isGrouped ? this.#cast.parties[party] : undefined,
      busyAbove: this.#busy[index - 1] ?? 0,
      busyBelow: this.#busy[index] ?? 0,
    };
  }

  /** Where a call, or the call that a result answers, stands among those issued with it. */
  placeInBatch(event: TraceEvent): { position: number; size: number } | undefined {
    const call = event.kind === 'tool_result' ? this.#run.events[event.call ?? -1] : event;
    if (call?.kind !== 'tool_call' || call.batch === undefined) return undefined;
    let positions = this.#batches.get(call.batch);
    if (positions === undefined) this.#batches.set(call.batch, (positions = this.#positionsIn(call.batch, call.actor)));
    return { position: positions.get(call.key) ?? 1, size: positions.size };
  }

  #positionsIn(batch: EventKey, actor: string | undefined): Map<EventKey, number> {
    const positions = new Map<EventKey, number>();
    for (let key = batch, event = this.#run.events[key]; event !== undefined; event = this.#run.events[++key]) {
      if (event.kind !== 'tool_call' || event.actor !== actor) continue;
      if (event.batch !== batch) break;
      positions.set(key, positions.size + 1);
    }
    return positions;
  }

  #laneAt(parties: Uint32Array, index: number): number {
    return this.#laneOfParty[parties[index] ?? 0] ?? 0;
  }

  /** Lanes are dealt out again only when a party joins, so that they hold still while a run goes on. */
  *#layOutFrom(first: number): Steps {
    this.#from = withRoom(this.#from, this.length);
    this.#to = withRoom(this.#to, this.length);
    this.#busy = withRoom(this.#busy, this.length);
    this.#partners = withRoom(this.#partners, this.length);
    const { parties } = this.#cast;
    const known = parties.length;
    const firstAnswered = yield* this.#route(first);
    if (parties.length === known) return yield* this.#markBusyLanes(firstAnswered);
    this.lanes = assignLanes(parties, this.#uses, this.#room);
    for (const [index, lane] of this.lanes.entries())
      for (const party of lane.members) this.#laneOfParty[party.index] = index;
    this.#busy.fill(0);
    yield* this.#markBusyLanes(0);
  }

  /** The one pass over the events themselves. Returns the first row that is new or has been answered. */
  *#route(first: number): Steps<number> {
    const events = this.#events;
    const [cast, uses] = [this.#cast, this.#uses];
    let firstAnswered = first;
    yield* countUp(first, events.length, (index) => {
      const event = events[index] as TraceEvent;
      const { from, to } = cast.route(event);
      this.#from[index] = from.index;
      this.#to[index] = to.index;
      while (uses.length < cast.parties.length) uses.push(0);
      uses[to.index] = (uses[to.index] ?? 0) + 1;
      const answered =
        event.kind === 'tool_result' ? event.call : event.kind === 'span' && isReturn(event) ? event.key : undefined;
      const call = answered === undefined ? -1 : this.#index.ownRowOf(answered);
      if (call >= 0) {
        this.#partners[call] = index + 1;
        this.#partners[index] = call + 1;
        firstAnswered = Math.min(firstAnswered, call);
      }
      this.#index.set(event, index);
    });
    return firstAnswered;
  }

  /** Adds the bars of the calls from `first` on. */
  #markBusyLanes(first: number): Steps {
    const openCalls = new Int32Array(this.lanes.length);
    let busy = 0;
    return countUp(first, this.length, (index) => {
      const partner = this.partnerOf(index);
      // An answer right under its call needs no bar to tie them together.
      if (partner >= first && Math.abs(partner - index) > 1) {
        const opens = partner > index;
        const lane = this.#laneAt(opens ? this.#to : this.#from, index);
        const open = (openCalls[lane] = (openCalls[lane] ?? 0) + (opens ? 1 : -1));
        busy = open > 0 ? busy | (1 << lane) : busy & ~(1 << lane);
      }
      this.#busy[index] = (this.#busy[index] ?? 0) | busy;
    });
  }
}
