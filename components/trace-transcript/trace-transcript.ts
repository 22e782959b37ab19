import { html, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { Type } from 'lucide';
import type { Run } from '../../src/model/trace.ts';
import { plural } from '../../src/view/quantities.ts';
import { Transcript } from '../../src/view/transcript.ts';
import { actionButton } from '../internal/action-button.ts';
import { payloads } from '../internal/content/payloads.ts';
import { prose } from '../internal/content/prose.ts';
import { contentStyles } from '../internal/content/styles.ts';
import { EventListElement } from '../internal/event-list-element.ts';
import { copyMarkdown } from '../internal/exports.ts';
import { icon } from '../internal/icons.ts';
import { adoptLateStyles } from '../internal/late-styles.ts';
import type { Row } from '../internal/list/row-list.ts';
import type { EntryContext } from './cards.ts';
import { openablesOf, renderEntry } from './entry.ts';
import { Reading } from './reading.ts';
import { transcriptStyles } from './styles.ts';

const MAX_INDENT = 6;

/**
 * A run as one would read it: Markdown with highlighted code, reasoning and injected context folded away, calls as
 * cards with their results, edits as diffs, terminal colours, images, and sub-agents under the call that started them.
 * Enter opens and closes what is folded or clipped in the selected entry; left and right fold a sub-agent.
 *
 * @tag trace-transcript
 * @csspart toolbar - The bar with the switch to the exact text.
 * @csspart row - One message, call or other entry.
 */
export class TraceTranscript extends EventListElement<Transcript> {
  static override styles: CSSResultGroup = [EventListElement.styles, contentStyles, transcriptStyles];

  /** Shows every text as it was written, with no Markdown, indented JSON or diffs. */
  @property({ type: Boolean }) exact = false;

  readonly #reading = new Reading(this);

  protected override prepare(): Promise<void> | undefined {
    void payloads.load();
    return super.prepare() ?? (this.trace && payloads.load(this));
  }

  protected override renderRun(run: Run): TemplateResult {
    const transcript = this.layOut(run, { steps: (some) => Transcript.of(run, some) });
    const lens = this.lensOn(run);
    const context = { lens, reading: this.#reading, findings: lens.soFar(this.findings.of(run)) };
    this.#reading.update(run, this.exact, lens);
    adoptLateStyles(this, prose.module?.styles);
    const list = this.renderRows(run, lens, {
      title: 'Transcript',
      role: 'list',
      listing: transcript,
      selected: transcript.placeOf(this.selectedEvent?.key),
      row: (place) => this.#row(transcript, place, context),
      onKey: (key, place) => this.#onKey(key, transcript, place),
    });
    if (transcript.length === 0) return list;
    const toggleExact = (): void => void (this.exact = !this.exact);
    return html`<div part="toolbar" class="toolbar">
        <span class="clip grow muted count">${this.layout.isSketch ? '' : plural(transcript.length, 'step')}</span>
        <button aria-pressed=${this.exact} @click=${toggleExact}>${icon(Type)}Exact text</button>
        ${actionButton(copyMarkdown(run, 'Copy'), this.controller.store.isIncomplete)}
      </div>
      ${list}`;
  }

  #row(transcript: Transcript, place: number, context: EntryContext): Row | undefined {
    const event = transcript.eventAt(place);
    if (event === undefined) return undefined;
    const { lens } = context;
    const isOpen = this.rows.isOpen(place);
    const count = transcript.sizeAt(place) - 1;
    const nested =
      isOpen === undefined
        ? undefined
        : {
            isOpen,
            count,
            last: lens.at(transcript.eventAt(place + count)?.key),
            toggle: (): void => this.toggleFold(place),
          };
    return {
      content: renderEntry(lens.see(event), { ...context, nested }),
      vars: { indent: Math.min(transcript.depthAt(place), MAX_INDENT) },
    };
  }

  #onKey(key: string, transcript: Transcript, place: number): boolean {
    const event = transcript.eventAt(place);
    const isOpen = this.rows.isOpen(place);
    if (event !== undefined && key === 'Enter') this.#reading.toggle(...openablesOf(event));
    else if (isOpen !== undefined && key === (isOpen ? 'ArrowLeft' : 'ArrowRight')) this.toggleFold(place);
    else return false;
    return true;
  }
}
