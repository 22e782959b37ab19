import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { ChevronDown, ChevronUp, ListFilter, Search as SearchIcon, TriangleAlert, X } from 'lucide';
import { hasTerm, kindChips, quickChips, toggleTerm, toolChips, type Chip } from '../../src/analysis/search/chips.ts';
import type { Search } from '../../src/analysis/search/search.ts';
import type { EventKey } from '../../src/model/events.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import { toolTitle } from '../../src/view/labels.ts';
import { formatInteger, plural } from '../../src/view/quantities.ts';
import { timelineOf } from '../../src/view/replay/timeline.ts';
import { barStyles } from '../internal/bar.styles.ts';
import { chip, chipGroup } from '../internal/chips.ts';
import { icon, iconButton } from '../internal/icons.ts';
import { Memo } from '../internal/memo.ts';
import { queryOf, searchOf } from '../internal/search-controller.ts';
import { ViewElement } from '../internal/view-element.ts';
import { MatchOrder } from './match-order.ts';
import { searchStyles } from './styles.ts';

/**
 * A search box that filters every view of its trace. It takes free text, `"a phrase"`, `-not`, `tool:`, `kind:`,
 * `is:error`, `attempt:` and `duration:>2s`, and has chips for the same. Enter and Shift+Enter go from match to match.
 *
 * @tag trace-search
 * @csspart bar - The line of controls.
 * @csspart input - The text field.
 */
export class TraceSearch extends ViewElement {
  static override styles: CSSResultGroup = [ViewElement.styles, barStyles, searchStyles];

  @state() private panelIsOpen = false;

  readonly #order = new Memo<MatchOrder>();
  readonly #chips = new Memo<[kinds: Chip[], tools: Chip[]]>();
  /** A move to the next or previous match that waits for the search to get there. */
  #awaited: { step: 1 | -1; filter: string } | undefined;

  /** Puts the caret in the text field. */
  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector('input')?.focus(options);
  }

  get #filter(): string {
    return this.controller.store.view.filter ?? '';
  }

  protected override renderRun(run: Run, trace: Trace): TemplateResult {
    const { store } = this.controller;
    const search = searchOf(store, run);
    const { problem } = queryOf(store);
    const [count, hasNone] = search === undefined ? [] : this.#count(search, trace);
    const awaited = this.#awaited;
    if (awaited !== undefined)
      queueMicrotask(() => awaited === this.#awaited && this.#move(awaited.step, awaited.filter));
    return html`<div part="bar" class="bar" role="search">
      <div class="box">
        ${problem ? html`<span class="warning toned" title=${problem}>${icon(TriangleAlert)}</span>` : icon(SearchIcon)}
        <input
          part="input"
          role="searchbox"
          aria-label="Search"
          aria-describedby="problem"
          placeholder="Search, or tool:Bash is:error"
          autocomplete="off"
          autocapitalize="off"
          spellcheck="false"
          enterkeyhint="search"
          .value=${live(this.#filter)}
          @input=${({ target }: Event) => this.#setFilter((target as HTMLInputElement).value)}
          @keydown=${this.#onKey}
        />
        <span class="count" role="status" aria-busy=${search?.isDone === false}>${count}</span>
        ${search && iconButton('Previous match', ChevronUp, () => this.#move(-1), hasNone)}
        ${search && iconButton('Next match', ChevronDown, () => this.#move(1), hasNone)}
        ${this.#filter === '' ? nothing : iconButton('Clear the search', X, this.#clear)}
      </div>
      <span id="problem" class="problem spoken" role="status">${problem ?? nothing}</span>
      <span class="quick">${this.#renderChips(quickChips(run))}</span>
      <button popovertarget="chips" aria-label="Filters" title="Filters">
        ${icon(ListFilter)}<span class="wordy">Filters</span>
      </button>
      <div id="chips" class="panel" popover @beforetoggle=${this.#onToggle}>
        ${this.panelIsOpen ? this.#renderPanel(run) : nothing}
      </div>
    </div>`;
  }

  #renderPanel(run: Run): TemplateResult {
    const [kinds, tools] = this.#chips.get([run, run.events.length], () => [
      kindChips(run),
      toolChips(run).map(({ label, term }) => ({ label: toolTitle(this.mask(label)), term })),
    ]);
    return html`${chipGroup('Only', this.#renderChips(quickChips(run)))}${chipGroup('Kinds', this.#renderChips(kinds))}
      ${chipGroup('Tools', this.#renderChips(tools))}
      <p class="syntax">
        You can also type <span class="code">"a phrase"</span>, <span class="code">-unwanted</span> or
        <span class="code">attempt:2</span>.
      </p>`;
  }

  #renderChips(chips: readonly Chip[]): TemplateResult[] {
    return chips.map(({ label, term }) =>
      chip(label, hasTerm(this.#filter, term), () => this.#setFilter(toggleTerm(this.#filter, term))),
    );
  }

  #count(search: Search, trace: Trace): [text: string, hasNone?: boolean] {
    const { keys, isDone } = search;
    const total = `${formatInteger(keys.length)}${isDone ? '' : '+'}`;
    const key = this.selectedEvent?.key;
    if (key !== undefined && search.matches(key))
      return [`${formatInteger(this.#orderOf(search).placeOf(key))} of ${total}`];
    if (keys.length > 0) return [`${total} ${total === '1' ? 'match' : 'matches'}`];
    const searches = isDone ? this.#searchesAfter(search.run, trace, 1) : [search];
    const elsewhere = searches.filter((each) => each.keys.length > 0).length;
    if (elsewhere > 0) return [`In ${plural(elsewhere, 'other run')}`];
    return searches.every((each) => each.isDone) ? ['No matches', true] : ['Searching…'];
  }

  #orderOf(search: Search): MatchOrder {
    const revision = this.trace?.revision ?? 0;
    return this.#order.get([search, search.version], () => new MatchOrder(search, revision));
  }

  /** The searches of the runs that this element may move to, in turn, ending with that of `run` itself. */
  #searchesAfter(run: Run, { runs }: Trace, step: 1 | -1): Search[] {
    const { store, isOwner } = this.controller;
    const index = runs.indexOf(run);
    const others = !isOwner && this.run ? [] : [...runs.slice(index + 1), ...runs.slice(0, index)];
    return [...(step === 1 ? others : others.reverse()), run].flatMap((each) => searchOf(store, each) ?? []);
  }

  #move(step: 1 | -1, filter = this.#filter): void {
    const { selectedRun: run, trace } = this;
    const search = run && searchOf(this.controller.store, run);
    this.#awaited = undefined;
    if (search === undefined || trace === undefined || filter !== this.#filter) return;
    const wait = (): void => void (this.#awaited = { step, filter });
    const near = this.#orderOf(search).beside(this.selectedEvent?.key, step);
    if (near !== undefined && (step === 1 || search.isDone)) return this.#show(search.run, near, trace);
    if (!search.isDone) return wait();
    const next = this.#searchesAfter(search.run, trace, step).find(({ isDone, keys }) => !isDone || keys.length > 0);
    if (next?.isDone === false) return wait();
    if (next !== undefined) this.#show(next.run, this.#orderOf(next).beside(undefined, step) ?? 0, trace);
  }

  /** A replay moves on to a match that is yet to happen. */
  #show(run: Run, key: EventKey, { revision }: Trace): void {
    const { store } = this.controller;
    this.choose(run, key);
    const { cursor } = store.view;
    const timeline = cursor === undefined ? undefined : timelineOf(run, revision);
    if (timeline?.at(cursor ?? 0).ended(key) === false)
      store.update({ cursor: Math.min(timeline.length, timeline.endOf(key)) });
  }

  #setFilter(text: string): void {
    this.controller.store.update({ filter: text || undefined });
  }

  readonly #clear = (): void => {
    this.#setFilter('');
    this.focus();
  };

  readonly #onToggle = ({ newState }: ToggleEvent): void => {
    this.panelIsOpen = newState === 'open';
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === 'Enter') this.#move(event.shiftKey ? -1 : 1);
    else if (event.key === 'Escape' && this.#filter !== '') this.#clear();
    else return;
    event.preventDefault();
  };
}
