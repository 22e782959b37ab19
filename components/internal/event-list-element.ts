import { type CSSResultGroup, type TemplateResult } from 'lit';
import { Hourglass, Inbox, SearchX } from 'lucide';
import type { Run } from '../../src/model/trace.ts';
import { FindingsController } from './findings-controller.ts';
import type { Lens } from './lens.ts';
import { rowListStyles } from './list/row-list.styles.ts';
import { RowList, type Row, type RowListOptions } from './list/row-list.ts';
import { Memo } from './memo.ts';
import { ShownRows, type Listing } from './shown-rows.ts';
import { stateMessage } from './states.ts';
import { ViewElement } from './view-element.ts';

export interface EventListOptions extends Pick<RowListOptions, 'role' | 'head' | 'classes' | 'vars'> {
  /** What kind of view it is, such as "Sequence". */
  title: string;
  listing: Listing;
  /** These change whenever the listing does. */
  inputs: readonly unknown[];
  selected: number;
  row: (place: number) => Row | undefined;
  onSelect?: (place: number) => void;
  onKey?: (key: string, place: number) => boolean;
}

/** A view that lists a run's events. It folds, follows the filter, the replay and a live tail, and selects ranges. */
export abstract class EventListElement extends ViewElement {
  static override styles: CSSResultGroup = [ViewElement.styles, rowListStyles];

  protected readonly rows = new ShownRows();
  protected readonly findings = new FindingsController(this);
  readonly #list = new RowList(this);
  readonly #subject = new Memo<object>();
  readonly #firstRevision = new Memo<number | undefined>();

  /** What an outline is built anew for. One that grew while a file came in is laid out again as a whole. */
  protected inputsOf(run: Run): unknown[] {
    return [run, this.controller.store.loader.activity === 'loading'];
  }

  protected renderRows(run: Run, lens: Lens, options: EventListOptions): TemplateResult {
    const { rows } = this;
    const { store } = this.controller;
    const { title, listing, inputs, row, onSelect, onKey, ...layout } = options;
    const selected = rows.update(listing, inputs, store, lens, options.selected);
    if (rows.count === 0) return this.#renderEmpty(listing, lens);
    const { anchor, event } = this.selectedEvent === undefined ? { anchor: undefined, event: undefined } : store.view;
    const keyAt = (index: number): number | undefined => listing.eventAt(rows.placeAt(index))?.key;
    const isInRange = (key = NaN): boolean => (key - (anchor ?? NaN)) * (key - (event ?? NaN)) <= 0;
    const { activity, trace } = store.loader;
    const isLive = activity === 'live';
    const firstRevision = this.#firstRevision.get([trace, activity === 'loading'], () => trace?.revision);
    return this.#list.render({
      ...layout,
      subject: this.#subject.get([store.loader, run.id, store.view.filter], () => ({})),
      label: `${title} of ${lens.run.name}`,
      count: rows.count,
      selected,
      row: (index) => {
        const drawn = row(rows.placeAt(index));
        return drawn && isInRange(keyAt(index)) ? { ...drawn, isInRange: true } : drawn;
      },
      growth:
        activity === 'loading'
          ? undefined
          : {
              // The matches of a filter come a slice at a time, and a live list follows them to its end.
              revision: [trace?.revision, ...inputs, lens.found?.length].filter(Number.isInteger).join(),
              mayGrow: () => isLive || store.loader.trace?.revision !== firstRevision,
              isLive,
              keyAt,
              rowOf: (key) => rows.rowOf(listing.placeOf(key)),
            },
      onSelect: (index, { shiftKey }) => {
        onSelect?.(rows.placeAt(index));
        this.choose(run, keyAt(index), shiftKey ? (anchor ?? event) : undefined);
      },
      onKey: (key) => onKey?.(key, rows.placeAt(selected)) ?? false,
    });
  }

  protected toggleFold(place: number): void {
    this.#list.holdScrollPosition();
    this.rows.toggle(place);
  }

  #renderEmpty({ length }: Listing, lens: Lens): TemplateResult {
    if (length === 0) return stateMessage(Inbox, 'No events', 'This run has no messages, calls or spans.');
    if (lens.isSearching) return stateMessage(Hourglass, 'Searching', 'Nothing has matched so far.');
    return lens.found === undefined
      ? stateMessage(Hourglass, 'Nothing yet', 'The replay has not reached anything that this view shows.')
      : stateMessage(
          SearchX,
          'No matches',
          `Nothing in this view matches the filter${lens.isReplaying ? ' so far' : ''}.`,
        );
  }
}
