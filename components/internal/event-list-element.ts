import type { TemplateResult } from 'lit';
import { Hourglass, Inbox, SearchX } from 'lucide';
import type { Run } from '../../src/model/trace.ts';
import { isAmong } from '../../src/view/count-while.ts';
import { keysBetween, type Outline } from '../../src/view/outline.ts';
import { selectedRange } from '../../src/view/view-state.ts';
import { FindingsController } from './findings-controller.ts';
import { LaidOutElement } from './laid-out-element.ts';
import type { Lens } from './lens.ts';
import { RowList, type Row, type RowListOptions } from './list/row-list.ts';
import { Memo } from './memo.ts';
import { ShownRows, type Listing } from './shown-rows.ts';
import { stateMessage } from './states.ts';

export interface EventListOptions extends Pick<RowListOptions, 'role' | 'head' | 'classes' | 'vars'> {
  /** What kind of view it is, such as "Sequence". */
  title: string;
  listing: Listing;
  /** What else the listing changes with, besides the outline. */
  inputs?: readonly unknown[];
  selected: number;
  row: (place: number) => Row | undefined;
  onSelect?: (place: number) => void;
  onKey?: (key: string, place: number) => boolean;
}

/** A view that lists a run's events. It folds, follows the filter, the replay and a live tail, and selects ranges. */
export abstract class EventListElement<Built extends Outline> extends LaidOutElement<Built> {
  protected readonly rows = new ShownRows();
  protected readonly findings = new FindingsController(this);
  readonly #list = new RowList(this);
  readonly #subject = new Memo<object>();
  readonly #firstRevision = new Memo<number | undefined>();

  protected renderRows(run: Run, lens: Lens, options: EventListOptions): TemplateResult {
    const { rows } = this;
    const { store } = this.controller;
    const { title, listing, inputs: others = [], row, onSelect, onKey, ...look } = options;
    const inputs = [this.layout.version, ...others];
    const selected = rows.update(listing, inputs, store, lens, options.selected);
    if (rows.count === 0) return this.renderUnsketched() ?? this.#renderEmpty(listing, lens);
    const { anchor, event } = this.selectedEvent === undefined ? { anchor: undefined, event: undefined } : store.view;
    const keyAt = (index: number): number | undefined => listing.eventAt(rows.placeAt(index))?.key;
    // As when the selection has come from a URL.
    if (selectedRange(store.view, run) === undefined) this.#listRange(run, listing);
    const range = selectedRange(store.view, run);
    const { activity, trace } = store.loader;
    const isLive = activity === 'live';
    const firstRevision = this.#firstRevision.get([trace, activity === 'loading'], () => trace?.revision);
    return this.#list.render({
      ...look,
      subject: this.#subject.get([store.loader, run.id, store.view.filter, this.layout.isMidway], () => ({})),
      label: `${title} of ${lens.run.name}`,
      count: rows.count,
      selected,
      row: (index) => {
        const drawn = row(rows.placeAt(index));
        return drawn && range && isAmong(range, keyAt(index) ?? NaN) ? { ...drawn, isInRange: true } : drawn;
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
        this.#listRange(run, listing);
      },
      onKey: (key) => onKey?.(key, rows.placeAt(selected)) ?? false,
    });
  }

  protected toggleFold(place: number): void {
    this.#list.holdScrollPosition();
    this.rows.toggle(place);
  }

  /** A selection of several events holds what this list has between its ends. */
  #listRange(run: Run, listing: Listing): void {
    const { store } = this.controller;
    const { anchor, event } = store.view;
    if (anchor === undefined || event === undefined || this.selectedEvent === undefined) return;
    // A sketch may lack rows that lie between the two.
    if (this.layout.building !== undefined) return;
    const keys = keysBetween(listing, anchor, event);
    if (keys.length > 0) store.update({ range: { run: run.id, anchor, event, keys } });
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
