import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { ChevronLeft, ChevronRight, SearchX } from 'lucide';
import type { Run, Trace } from '../../src/model/trace.ts';
import { runTitle } from '../../src/view/labels.ts';
import { formatInteger } from '../../src/view/quantities.ts';
import { icon } from './icons.ts';
import { LensController } from './lens-controller.ts';
import type { Lens } from './lens.ts';
import { longList, MAX_PLAIN_ROWS } from './list/row-list.ts';
import { renderAbsence, renderLoad, renderMissingPart, renderNotices, renderProgress, stateMessage } from './states.ts';
import type { Stored } from './stored/index.ts';
import { theme } from './theme.ts';
import { TraceElement } from './trace-element.ts';
import { frameStyles } from './view-element.styles.ts';

/** In bytes. Such a log most likely has a long list, so what draws one is fetched beside its reader. */
const LONG_LOG = 20_000;

/**
 * An element that draws a trace, inside the empty, loading and error states that all of them share.
 *
 * @csspart state - The message shown in place of a trace.
 * @csspart notice - A problem with the input, under the content.
 * @csspart footer - The bar under the content.
 *
 * @cssproperty [--trace-max-height=44em] - The height at which the content starts to scroll.
 * @cssproperty [--trace-font-size=13px] - The size of text, which rows follow. The family is inherited.
 * @cssproperty --trace-font-mono - The font of code.
 * @cssproperty --trace-frame - The border around the element; `0` removes it.
 * @cssproperty [--trace-radius=8px] - The radius of the frame.
 * @cssproperty --trace-background - The background.
 * @cssproperty --trace-surface - The background of bars and notes.
 * @cssproperty --trace-border - Hairlines.
 * @cssproperty --trace-text - Text.
 * @cssproperty --trace-muted - Secondary text.
 * @cssproperty --trace-accent - Selection and focus.
 * @cssproperty --trace-user - The user; the accent by default.
 * @cssproperty --trace-assistant - The assistant.
 * @cssproperty --trace-agent - Sub-agents.
 * @cssproperty --trace-tool - Tools.
 * @cssproperty --trace-error - Failure.
 * @cssproperty --trace-warning - Warnings.
 * @cssproperty --trace-success - Success.
 */
export abstract class ViewElement extends TraceElement {
  static override styles: CSSResultGroup = [theme, frameStyles];

  readonly #lenses = new LensController(this, this.controller);

  protected abstract renderRun(run: Run, trace: Trace): unknown;

  /** Every text of a run that is drawn goes through its lens, or through `mask`, before it is shortened. */
  protected lensOn(run: Run): Lens {
    return this.#lenses.on(run);
  }

  protected readonly mask = <Value>(value: Value): Value => this.#lenses.mask(value);

  protected override prepare(): Promise<void> | undefined {
    const { trace, progress } = this.controller.store.loader;
    const run = this.selectedRun;
    // A span may have two rows.
    const isLong = Math.max(2 * (run?.events.length ?? 0), trace?.runs.length ?? 0) > MAX_PLAIN_ROWS;
    if (isLong || progress.bytes > LONG_LOG) void longList.load();
    return this.#lenses.prepare(run) ?? (isLong ? longList.load(this) : undefined);
  }

  /** Alone on a page, an element that shows one run needs a way to the others. */
  protected renderFooter(run: Run, trace: Trace): unknown {
    const pager = this.renderRunPager(run, trace);
    return pager === nothing
      ? nothing
      : html`<div part="footer" class="footer">
          ${pager}<span class="clip muted">${runTitle(this.lensOn(run).run)}</span>
        </div>`;
  }

  protected renderRunPager(run: Run, { runs }: Trace): TemplateResult | typeof nothing {
    if (runs.length < 2 || !this.controller.isOwner) return nothing;
    const index = runs.indexOf(run);
    const turn = (step: number) => (): void => this.choose(runs.at((index + step) % runs.length) ?? run);
    return html`<span class="pager">
      <button aria-label="Previous run" @click=${turn(-1)}>${icon(ChevronLeft)}</button>
      Run ${formatInteger(index + 1)} of ${formatInteger(runs.length)}
      <button aria-label="Next run" @click=${turn(1)}>${icon(ChevronRight)}</button>
    </span>`;
  }

  /** The runs of a store are fetched for the elements that need them. */
  protected renderStored(stored: Stored, trace: Trace, run: Run | undefined): unknown {
    stored.need(this, this.heldRun);
    return run ? this.renderRun(run, trace) : stored.renderUnopened(this.wantedRun, this.mask);
  }

  protected override render(): TemplateResult {
    const { store, isOwner, showsLoad } = this.controller;
    const { loader } = store;
    const { trace } = loader;
    const { failure } = this.#lenses;
    if (failure !== undefined) return renderMissingPart(failure);
    const run = this.selectedRun;
    const content =
      trace && store.stored
        ? this.renderStored(store.stored, trace, run)
        : trace && run
          ? this.renderRun(run, trace)
          : this.#renderMissing();
    return html`${showsLoad || !trace ? renderProgress(loader) : nothing}${content}${showsLoad ? renderLoad(loader, () => this.controller.reload()) : nothing}${trace && isOwner ? renderNotices(loader, this.mask) : nothing}${trace && run ? this.renderFooter(run, trace) : nothing}`;
  }

  #renderMissing(): TemplateResult {
    const { loader } = this.controller.store;
    const first = loader.trace?.runs[0];
    if (first === undefined || loader.activity !== 'idle') return renderAbsence(loader, this.mask);
    return stateMessage(
      SearchX,
      `There is no run "${this.wantedRun ?? ''}"`,
      `The first run of this trace is "${this.mask(first.id)}".`,
      true,
    );
  }
}
