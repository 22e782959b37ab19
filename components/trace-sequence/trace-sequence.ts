import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Loop } from '../../src/analysis/findings/types.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import { excerpt, toolTitle } from '../../src/view/labels.ts';
import type { Lane } from '../../src/view/lanes.ts';
import type { LoopBoxes } from '../../src/view/loop-boxes.ts';
import { shortenName } from '../../src/view/plain-text.ts';
import { runFacts } from '../../src/view/run-facts.ts';
import { Sequence } from '../../src/view/sequence.ts';
import { actionButton } from '../internal/action-button.ts';
import { cssVars } from '../internal/css-vars.ts';
import { EventListElement } from '../internal/event-list-element.ts';
import { canDrawSvg, copyMermaid, downloadSvg } from '../internal/exports.ts';
import { icon } from '../internal/icons.ts';
import { adoptLateStyles } from '../internal/late-styles.ts';
import { factLine, PARTY_ICONS } from '../internal/marks.ts';
import { Memo } from '../internal/memo.ts';
import { OnDemand } from '../internal/on-demand.ts';
import type { Listing } from '../internal/shown-rows.ts';
import { WidthController } from '../internal/width-controller.ts';
import { sequenceRow } from './row.ts';
import { sequenceStyles } from './styles.ts';

/** In pixels. */
const MIN_LANE_WIDTH = 84;
const MAX_LANE_WIDTH = 400;
const ROOMY_LANE_WIDTH = 104;
const LETTER_WIDTH = 7.2;
const SCROLLBAR = 10;
const TIME_GUTTER = 48;
const TIMES_FROM_WIDTH = 400;

const looping = new OnDemand(() => import('./loop-box.ts'));

/**
 * Who said and called what, as a sequence diagram with a lane for each tool and sub-agent or, in a trace
 * without messages, for each service, module or class. Where they do not fit, the least used share a lane.
 * The arrow keys move the selection; left and right go between a call and its result. A loop is drawn as a
 * box, which Enter folds to its first round unless another agent was at work meanwhile.
 *
 * @tag trace-sequence
 * @csspart head - The participants, which stay in view.
 * @csspart row - One event.
 */
export class TraceSequence extends EventListElement<Sequence> {
  static override styles: CSSResultGroup = [EventListElement.styles, sequenceStyles];

  /** Hides the bar with the run's figures and the copy and download buttons. */
  @property({ type: Boolean, attribute: 'without-footer' }) withoutFooter = false;

  readonly #width = new WidthController(this);
  readonly #loops = new Memo<LoopBoxes>();
  /** A span has two rows, its call and its return, so its key alone does not say which was chosen. */
  #chosenRow = -1;

  protected override renderRun(run: Run): TemplateResult {
    const gutter = run.duration === undefined || this.#width.value < TIMES_FROM_WIDTH ? 0 : TIME_GUTTER;
    const width = this.#width.value - gutter - SCROLLBAR;
    const room = Math.floor(width / MIN_LANE_WIDTH);
    const sequence = this.layOut(run, { steps: (some) => Sequence.of(run, room, some), inputs: [room] });
    const lens = this.lensOn(run);
    const findings = lens.soFar(this.findings.of(run));
    // A filter leaves gaps, across which a box would mean nothing.
    const loops = lens.found === undefined && !this.layout.isSketch ? findings?.loops : undefined;
    const boxes = this.#boxesOf(sequence, loops);

    const { lanes } = sequence;
    // Labels run to the right, so the first lane keeps as far left as its head allows.
    const inset = Math.min(width / lanes.length / 2, 24 + 4 * Math.min(16, Math.max(5, lanes[0]?.name.length ?? 0)));
    const laneWidth = Math.floor(Math.min(MAX_LANE_WIDTH, (width - inset) / (lanes.length - 0.5)));
    const key = this.selectedEvent?.key;
    const selected =
      key !== undefined && sequence.eventAt(this.#chosenRow)?.key === key ? this.#chosenRow : sequence.placeOf(key);
    const partner = sequence.partnerOf(selected);
    const listing: Listing = {
      length: sequence.length,
      speaks: sequence.speaks,
      eventAt: (place) => sequence.eventAt(place),
      placeOf: (each) => sequence.placeOf(each),
      partnerOf: (place) => sequence.partnerOf(place),
      sizeAt: (place) => boxes?.sizeAt(place) ?? 1,
    };
    return this.renderRows(run, lens, {
      title: 'Sequence',
      listing,
      inputs: [boxes],
      selected,
      classes: laneWidth < ROOMY_LANE_WIDTH ? 'tight' : '',
      vars: {
        lanes: lanes.length,
        lane: `${laneWidth}px`,
        first: `${Math.round(gutter + inset)}px`,
        gutter: `${gutter}px`,
      },
      head: html`<div part="head" class="head" aria-hidden="true">
        ${lanes.map((lane, index) => this.#renderHead(lane, index, laneWidth))}
      </div>`,
      row: (place) => {
        const row = sequenceRow(sequence, place, { lens, partner, findings });
        const box = boxes?.around(place);
        return row && box
          ? looping.module?.inLoopBox(row, place, box, this.rows.isOpen(box.hinge) !== false, () =>
              this.toggleFold(box.hinge),
            )
          : row;
      },
      onSelect: (place) => (this.#chosenRow = place),
      onKey: (pressed, place) => {
        const box = pressed === 'Enter' ? boxes?.around(place) : undefined;
        const goes = partner >= 0 && pressed === (partner > place ? 'ArrowRight' : 'ArrowLeft');
        if (box !== undefined && box.hinge < box.last) this.toggleFold(box.hinge);
        else if (goes) this.choose(run, sequence.eventAt((this.#chosenRow = partner))?.key);
        return goes || box !== undefined;
      },
    });
  }

  protected override renderFooter(run: Run, trace: Trace): unknown {
    if (this.withoutFooter) return nothing;
    const lens = this.lensOn(run);
    const { isIncomplete } = this.controller.store;
    const facts = factLine(runFacts(lens.run, undefined, lens.isReplaying));
    return html`<div part="footer" class="footer">
      ${this.renderRunPager(run, trace)}${facts}<span class="grow"></span>
      ${actionButton(copyMermaid(run, 'Mermaid'), isIncomplete)}${canDrawSvg() ? actionButton(downloadSvg(run, 'SVG'), isIncomplete) : nothing}
    </div>`;
  }

  /** Few runs have a loop, so what draws one is fetched for the first that does. */
  #boxesOf(sequence: Sequence, loops: readonly Loop[] = []): LoopBoxes | undefined {
    if (loops.length === 0) return undefined;
    const module = looping.moduleFor(this);
    adoptLateStyles(this, module?.loopStyles);
    return module && this.#loops.get([sequence, loops], () => new module.LoopBoxes(sequence, loops));
  }

  #renderHead({ kind, name, members }: Lane, index: number, laneWidth: number): TemplateResult {
    const room = Math.floor((laneWidth - (laneWidth < ROOMY_LANE_WIDTH ? 16 : 42)) / LETTER_WIDTH);
    const names = members.slice(0, 30).map((party) => excerpt(this.mask(party.name)));
    return html`<span class="party ${kind}" title=${names.join('\n')} ${cssVars({ at: index })}
      >${icon(PARTY_ICONS[kind])}<span class="clip">${shortenName(toolTitle(this.mask(name)), room)}</span></span
    >`;
  }
}
