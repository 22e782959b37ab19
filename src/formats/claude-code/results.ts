import { textOf } from '../../json/stringify.ts';
import { asList, asNumber, asString, type JsonObject } from '../../json/values.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { Totals } from './totals.ts';

/** The records that close the turns of stream-json. Each repeats its turn's answer. */
export class Results {
  readonly #run: RunBuilder;
  readonly #totals = new Totals();
  #duration = 0;
  /** The events before this have been searched for an answer. */
  #searched = 0;

  constructor(run: RunBuilder) {
    this.#run = run;
  }

  read(record: JsonObject): void {
    const run = this.#run;
    const failed = record.is_error === true || asString(record.subtype)?.startsWith('error') === true;
    const text =
      asString(record.result) ??
      asList(record.errors)
        .map((error) => textOf(error))
        .join('\n');
    const last = run.lastOnThread;
    const lastText = last?.kind === 'message' || last?.kind === 'step' ? last.text.trim() : '';
    const repeatsLast = lastText !== '' && text.trim().endsWith(lastText);
    if (failed && !(repeatsLast && last?.isError))
      run.step({ type: 'run.failed', category: asString(record.subtype), text, data: record }, true);
    else if (text === '' || repeatsLast) run.merge(last);
    else this.#readAnswer(text);
    run.outcome(failed ? 'error' : 'success', (this.#duration += asNumber(record.duration_ms) ?? 0) || undefined);
    this.#totals.read(run.run, record);
  }

  /** While an agent works in the background, results are held back, and come after the turns that follow theirs. */
  #readAnswer(text: string): void {
    const { events } = this.#run.run;
    while (this.#searched < events.length) {
      const event = events[this.#searched++];
      const isReply = event?.kind === 'message' && event.role === 'assistant' && event.actor === undefined;
      if (isReply && event.text === text) return this.#run.merge(event);
    }
    this.#searched = this.#run.message('assistant', text).key + 1;
  }
}
