import type { MessageEvent, ReasoningEvent, TraceEvent } from '../../model/events.ts';
import type { ModelCall, RunBuilder } from '../../model/run-builder.ts';
import type { Usage } from '../../model/usage.ts';
import { StreamedCall } from '../messages/streamed-call.ts';

/** The events of one reply that a log gives in fragments or restates, each under a key of the reader's choosing. */
export class GrowingReply {
  readonly run: RunBuilder;
  readonly calls = new Map<unknown, StreamedCall>();
  readonly texts = new Map<unknown, MessageEvent | ReasoningEvent>();
  last: TraceEvent | undefined = undefined;
  #first: TraceEvent | undefined;
  #touched: TraceEvent | undefined;
  #modelCall: ModelCall | undefined;
  #model: string | undefined;
  #firstKey = 0;

  constructor(run: RunBuilder, modelCall?: ModelCall) {
    this.run = run;
    this.#modelCall = modelCall;
  }

  begin(record: unknown, time?: number): void {
    this.run.begin(record, time);
    this.#firstKey = this.run.run.events.length;
    this.#touched = undefined;
  }

  text(key: unknown, kind: 'message' | 'reasoning'): MessageEvent | ReasoningEvent {
    let event = this.texts.get(key);
    if (event === undefined)
      this.texts.set(key, (event = kind === 'message' ? this.run.message('assistant', '') : this.run.reasoning('')));
    return (this.#touched = event);
  }

  call(key: unknown, id: string, name: string): StreamedCall {
    let call = this.calls.get(key);
    if (call === undefined) this.calls.set(key, (call = new StreamedCall(this.run, id, name)));
    this.#touched = call.event;
    return call;
  }

  /** Ends a record: folds it into the event that it concerned, and states what it says of the whole reply. */
  end(model?: string, usage?: Usage): void {
    const { run } = this;
    const { events } = run.run;
    if (events.length > this.#firstKey) {
      this.#first ??= events[this.#firstKey];
      this.last = events.at(-1);
    } else if ((this.#touched ?? this.last) === undefined) run.mergeIntoNext();
    else run.merge(this.#touched ?? this.last);
    this.#first ??= this.#touched;
    this.#model = model ?? this.#model;
    if (usage !== undefined || this.#first !== undefined)
      run.describe((this.#modelCall ??= run.modelCall()), this.#first, this.#model, usage);
  }

  finishCalls(): void {
    for (const call of this.calls.values()) call.finish();
  }
}
