import { html, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { ChevronDown, ChevronLeft, ChevronRight, Pause, Play, SkipForward, X } from 'lucide';
import type { EventKey } from '../../src/model/events.ts';
import type { Run } from '../../src/model/trace.ts';
import { titleOf } from '../../src/view/labels.ts';
import { formatClock, formatInteger } from '../../src/view/quantities.ts';
import { nextStop, waitAt } from '../../src/view/replay/pace.ts';
import type { Timeline } from '../../src/view/replay/timeline.ts';
import { barStyles } from '../internal/bar.styles.ts';
import { chip, chipGroup } from '../internal/chips.ts';
import { cssVars } from '../internal/css-vars.ts';
import { FindingsController } from '../internal/findings-controller.ts';
import { icon, iconButton } from '../internal/icons.ts';
import { Memo } from '../internal/memo.ts';
import { searchOf } from '../internal/search-controller.ts';
import { ViewElement } from '../internal/view-element.ts';
import { WidthController } from '../internal/width-controller.ts';
import { renderMinimap } from './minimap.ts';
import { playerStyles } from './styles.ts';
import { Ticker } from './ticker.ts';
import { TimelineController } from './timeline-controller.ts';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64];
/** About how much of the bar is not the track. */
const CONTROLS_SHARE = 0.4;

/**
 * Replays a run: every view of the same trace shows it as it stood at the cursor. Its minimap has a tall bar for each
 * error, a dot above each finding and a line under each match of the filter.
 *
 * @tag trace-player
 * @csspart bar - The line of controls.
 * @csspart track - The minimap and its slider.
 */
export class TracePlayer extends ViewElement {
  static override styles: CSSResultGroup = [ViewElement.styles, barStyles, playerStyles];

  /** How many times faster than the run itself it plays. */
  @property({ type: Number }) speed = 1;

  /** Plays waits at their full length. Otherwise none lasts more than a second. */
  @property({ type: Boolean, attribute: 'with-idle' }) withIdle = false;

  /** Pauses at each error or, if there is a filter, at each match. */
  @property({ type: Boolean, attribute: 'with-breakpoints' }) withBreakpoints = false;

  readonly #timelines = new TimelineController(this);
  readonly #ticker = new Ticker(this, (elapsed) => this.#advance(elapsed));
  readonly #findings = new FindingsController(this);
  readonly #width = new WidthController(this);
  readonly #minimap = new Memo<TemplateResult>();
  readonly #stop = new Memo<number | undefined>();
  /** Milliseconds of the run that have been played since the step at the cursor. */
  #waited = 0;
  #chosen: EventKey | undefined;

  /** How many steps have been played, or undefined while the whole run is on show. */
  get cursor(): number | undefined {
    const { store } = this.controller;
    return this.selectedRun === store.findRun(store.view.run) ? store.view.cursor : undefined;
  }

  /** Plays from the cursor, or from the start. */
  play(): void {
    const { cursor = 0 } = this;
    this.seek(cursor < (this.#timeline?.length ?? 0) ? cursor : 0);
    this.#ticker.start();
  }

  /** Stops playing, and stays at the cursor. */
  pause(): void {
    this.#ticker.stop();
  }

  /** Pauses after so many steps, and selects the event there. Without a number, shows the whole run again. */
  seek(cursor?: number): void {
    const timeline = this.#timeline;
    this.pause();
    this.#waited = 0;
    if (cursor === undefined) this.controller.store.update({ cursor });
    else if (timeline !== undefined) this.#moveTo(timeline, cursor);
  }

  get #timeline(): Timeline | undefined {
    const run = this.selectedRun;
    return run && this.#timelines.of(this.controller.store, run, true);
  }

  protected override renderRun(run: Run): TemplateResult {
    const { store } = this.controller;
    const isReplaying = this.cursor !== undefined;
    const timeline = this.#timelines.of(store, run, isReplaying);
    const length = timeline?.length ?? run.events.length;
    const cursor = Math.min(length, this.cursor ?? length);
    const from = isReplaying ? cursor : 0;
    const keys = this.#stopsIn(run);
    const stop = this.#stop.get(
      [timeline, length, from, keys, keys.length],
      () => timeline && nextStop(timeline, from, keys),
    );
    const stops = searchOf(store, run) ? ['match', 'matches'] : ['error', 'errors'];
    const [now, total] = [cursor, length].map((each) => (timeline ? this.#clockAt(timeline, each) : ''));
    return html`<div part="bar" class="bar ${isReplaying ? 'replaying' : ''}" role="group" aria-label="Replay">
      ${this.#ticker.isRunning ? iconButton('Pause', Pause, () => this.pause()) : iconButton('Play', Play, () => this.play(), length === 0)}
      ${iconButton('Step back', ChevronLeft, () => this.seek(cursor - 1), cursor === 0)}
      ${iconButton('Step forward', ChevronRight, () => this.seek(from + 1), from === length)}
      ${iconButton(`Run to the next ${stops[0]}`, SkipForward, () => this.seek(stop), stop === undefined)}
      <span class="clock" ${cssVars({ letters: 2 * (total?.length ?? 0) + 4 })}>${total && `${now} / ${total}`}</span>
      <div part="track" class="track" ${cssVars({ steps: length || 1, cursor })}>
        ${timeline && this.#renderMinimap(timeline)}
        <input
          type="range"
          aria-label="Position in the run"
          aria-valuetext=${timeline && isReplaying ? this.#describe(timeline, cursor) : 'The whole run'}
          max=${length}
          .value=${live(String(cursor))}
          @input=${({ target }: Event) => this.seek((target as HTMLInputElement).valueAsNumber)}
          @keydown=${this.#onKey}
        />
      </div>
      <button
        class="speed"
        popovertarget="options"
        aria-label="${this.speed}× speed, and options"
        title="Speed and options"
      >
        ${this.speed}×${icon(ChevronDown)}
      </button>
      <div id="options" class="panel" popover>
        ${chipGroup(
          'Speed',
          SPEEDS.map((speed) => chip(`${speed}×`, speed === this.speed, () => (this.speed = speed))),
        )}
        ${chipGroup('While playing', [
          chip('Skip idle time', !this.withIdle, () => (this.withIdle = !this.withIdle)),
          chip(`Pause at ${stops[1]}`, this.withBreakpoints, () => (this.withBreakpoints = !this.withBreakpoints)),
        ])}
      </div>
      <button
        class="leave"
        aria-label="End replay"
        title="End the replay and show the whole run"
        aria-disabled=${!isReplaying}
        @click=${() => isReplaying && this.seek()}
      >
        ${icon(X)}<span class="wordy">End replay</span>
      </button>
    </div>`;
  }

  #renderMinimap(timeline: Timeline): TemplateResult {
    const { run, length } = timeline;
    const search = searchOf(this.controller.store, run);
    const list = this.#findings.of(run)?.list;
    const width = this.#width.value * (1 - CONTROLS_SHARE);
    return this.#minimap.get([timeline, length, run.errors.length, search, search?.version, list, width], () => {
      const findings = list?.flatMap(({ events }) => events.slice(0, 1)) ?? [];
      return renderMinimap(timeline, { findings, matches: search?.keys ?? [] }, width);
    });
  }

  #clockAt(timeline: Timeline, cursor: number): string {
    if (!timeline.isTimed) return formatInteger(cursor);
    const waited = this.withIdle && cursor === this.cursor ? this.#waited : 0;
    const time = Math.min(timeline.timeAt(cursor) + waited, timeline.timeAt(Math.min(timeline.length, cursor + 1)));
    return formatClock(time, timeline.timeAt(timeline.length) - timeline.timeAt(0));
  }

  #describe(timeline: Timeline, cursor: number): string {
    const event = timeline.run.events[timeline.stepAt(cursor)?.key ?? -1];
    const seen = event && this.lensOn(timeline.run).glimpse(event);
    const step = `Step ${formatInteger(cursor)} of ${formatInteger(timeline.length)}`;
    return [step, timeline.isTimed && this.#clockAt(timeline, cursor), seen && titleOf(seen), seen?.isError && 'error']
      .filter(Boolean)
      .join(', ');
  }

  #stopsIn(run: Run): readonly EventKey[] {
    return searchOf(this.controller.store, run)?.keys ?? run.errors;
  }

  #moveTo(timeline: Timeline, wanted: number): void {
    const { cursor, key } = timeline.at(wanted);
    const { store } = this.controller;
    const isNew = key !== this.selectedEvent?.key;
    this.#chosen = key;
    store.update({ run: timeline.run.id, cursor });
    if (isNew || store.view.event !== key) this.choose(timeline.run, key);
  }

  #advance(elapsed: number): void {
    const { cursor: from } = this;
    const timeline = this.#timeline;
    // The reader has chosen something else to look at.
    if (timeline === undefined || from === undefined || this.selectedEvent?.key !== this.#chosen) return this.pause();
    const stop = this.withBreakpoints ? nextStop(timeline, from, this.#stopsIn(timeline.run)) : undefined;
    let cursor = from;
    this.#waited += elapsed * (this.speed > 0 ? this.speed : 1);
    for (; cursor < (stop ?? timeline.length); cursor++) {
      const wait = waitAt(timeline, cursor, !this.withIdle);
      if (wait > this.#waited) break;
      this.#waited -= wait;
    }
    if (cursor === stop) return this.seek(stop);
    if (cursor !== from) this.#moveTo(timeline, cursor);
    if (cursor >= timeline.length) this.seek();
    else if (this.withIdle) this.requestUpdate();
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && this.cursor !== undefined) this.seek();
    else if (event.key !== ' ') return;
    else if (this.#ticker.isRunning) this.pause();
    else this.play();
    event.preventDefault();
  };
}
