import type { Search } from '../../src/analysis/search/search.ts';
import type { EventKey, TraceEvent } from '../../src/model/events.ts';
import type { Run } from '../../src/model/trace.ts';
import { eventAt, labelOf } from '../../src/view/labels.ts';
import type { Moment } from '../../src/view/replay/moment.ts';
import { censusOf } from '../../src/view/run-census.ts';
import type { Snippets } from '../../src/view/snippet.ts';
import type { RunFindings } from './findings-controller.ts';
import { Memo } from './memo.ts';
import type { ScreenMasker } from './screen-masker.ts';

export interface LensParts {
  /** Absent where credentials are to be shown. */
  masker: ScreenMasker | undefined;
  moment: Moment | undefined;
  /** Present while the filter has words. */
  snippets: Snippets | undefined;
  /** Asked only by those who need it, since asking starts the search. */
  search: () => Search | undefined;
}

/** Far more than any label looks at. */
const LABELLED = 1_000_000;

/** Whole lines, since half a credential would escape its mask. A text of one line, such as an image, stays whole. */
function startOf(text: string): string {
  const end = text.indexOf('\n', LABELLED / 2);
  return end < 0 ? text : text.slice(0, end);
}

/** Every element on a run asks for the same. */
const findingsSoFar = new WeakMap<RunFindings, Memo<RunFindings>>();

/** A run as the reader is to see it: with credentials masked, as it stood at the replay's cursor, under the filter. */
export class Lens {
  readonly #whole: Run;
  readonly #parts: LensParts;
  #run: Run | undefined;
  #search: Search | undefined;

  constructor(run: Run, parts: LensParts) {
    this.#whole = run;
    this.#parts = parts;
  }

  /** The run's name, status and figures. Its `id`, `system`, `meta`, `events` and `records` are not masked. */
  get run(): Run {
    const { masker, moment } = this.#parts;
    return (this.#run ??= { ...(moment?.run ?? this.#whole), ...masker?.heading(this.#whole) });
  }

  get id(): string {
    return this.#whole.id;
  }

  get isReplaying(): boolean {
    return this.#parts.moment !== undefined;
  }

  /** In a replay: milliseconds from the run's origin. */
  get time(): number | undefined {
    return this.#parts.moment?.time;
  }

  /** The matches so far; undefined without a filter. */
  get found(): readonly EventKey[] | undefined {
    return this.#found?.keys;
  }

  get isSearching(): boolean {
    return this.#found?.isDone === false;
  }

  /** For a `Memo`: these change whenever the answers of `happened` and `matches` do. */
  get inputs(): unknown[] {
    return [this.#found, this.#found?.version, this.#parts.moment?.cursor, this.#parts.masker];
  }

  get #found(): Search | undefined {
    return (this.#search ??= this.#parts.search());
  }

  mask<Value>(value: Value): Value {
    return this.#parts.masker ? this.#parts.masker.value(value) : value;
  }

  see<Event extends TraceEvent>(event: Event): Event {
    return this.#seen(this.#parts.moment?.asOf(event) ?? event, 'whole');
  }

  /** Like `see`, for a one-line label: without the large parts of a span, which no label shows. */
  glimpse(event: TraceEvent): TraceEvent {
    const now = this.#parts.moment?.asOf(event) ?? event;
    // Masking all of a huge text would stall the page, for a label that is taken from its start.
    if ('text' in now && now.text.length > LABELLED && this.#parts.snippets === undefined)
      return this.#seen({ ...now, text: startOf(now.text) }, 'start');
    if (now.kind !== 'span') return this.#seen(now, 'whole');
    const input = now.type === 'model' ? undefined : now.input;
    return this.#seen({ ...now, input, attributes: undefined, logs: undefined }, `label ${now.time}`);
  }

  /** The label of an event that has been seen, moved to the filter's words if they lie further on. */
  labelOf(seen: TraceEvent): string {
    return this.#parts.snippets?.labelOf(seen) ?? labelOf(seen);
  }

  /** The line with the filter's words in a text that has been seen. */
  snippetOf(text: string): string | undefined {
    return this.#parts.snippets?.of(text);
  }

  /** The event with a key, as `see` gives it, if it has happened. */
  at(key: EventKey | undefined): TraceEvent | undefined {
    const event = eventAt(this.#whole, key);
    return event && this.happened(event.key) ? this.see(event) : undefined;
  }

  /** The events that were lifted out of a span, neither masked nor taken back. */
  liftedFrom(span: EventKey): TraceEvent[] {
    return censusOf(this.#whole).liftedFrom(span);
  }

  /** An event's source record, and then those merged into it. */
  recordsOf(key: EventKey): unknown[] {
    const run = this.#whole;
    const event = run.events[key];
    if (event === undefined) return [];
    return (
      this.#parts.masker?.shownRecords(event, run) ??
      [event.record, ...(event.merged ?? [])].map((index) => run.records[index])
    );
  }

  happened(key: EventKey): boolean {
    return this.#parts.moment?.happened(key) ?? true;
  }

  /** A span has ended, or a call has its result. */
  hasEnded(key: EventKey): boolean {
    const event = this.#whole.events[key];
    return this.#parts.moment?.ended((event?.kind === 'tool_call' ? event.result : undefined) ?? key) ?? true;
  }

  /** In a replay, only the findings whose events are all over. */
  soFar<Found extends RunFindings | undefined>(found: Found): Found | RunFindings {
    const { moment } = this.#parts;
    if (found === undefined || moment === undefined) return found;
    const memo = findingsSoFar.get(found) ?? new Memo<RunFindings>();
    findingsSoFar.set(found, memo);
    return memo.get([moment], () => {
      const list = found.list.filter(({ events }) => events.every((key) => this.hasEnded(key)));
      const known = new Set(list);
      const loops = found.loops.filter(({ last }) => this.hasEnded(last));
      return { ...found, list, loops, at: (key) => found.at(key).filter((finding) => known.has(finding)) };
    });
  }

  matches(key: EventKey): boolean {
    return this.#found?.matches(key) ?? true;
  }

  shows(key: EventKey): boolean {
    return this.happened(key) && this.matches(key);
  }

  #seen<Event extends TraceEvent>(event: Event, form: string): Event {
    return this.#parts.masker?.shown(event, this.#whole, form) ?? event;
  }
}
