import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { ChevronDown, ChevronUp, CircleAlert, Hourglass, SquareTerminal } from 'lucide';
import { messageOf } from '../../src/model/error.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import { formatInteger, plural } from '../../src/view/quantities.ts';
import { timelineOf } from '../../src/view/replay/timeline.ts';
import { censusOf } from '../../src/view/run-census.ts';
import type { Bookmark } from '../../src/view/terminal/bookmark.ts';
import type { Picture, Token } from '../../src/view/terminal/picture.ts';
import type { TerminalReplay } from '../../src/view/terminal/terminal-replay.ts';
import { cssVars } from '../internal/css-vars.ts';
import { icon } from '../internal/icons.ts';
import type { Lens } from '../internal/lens.ts';
import { LineWindow, lineWindowStyles } from '../internal/line-window.ts';
import { factLine } from '../internal/marks.ts';
import { Memo } from '../internal/memo.ts';
import { OnDemand } from '../internal/on-demand.ts';
import { stateMessage } from '../internal/states.ts';
import { textMask } from '../internal/text-mask.ts';
import { ViewElement } from '../internal/view-element.ts';
import { terminalStyles } from './styles.ts';

const emulation = new OnDemand(() => import('../../src/lazy/terminal.ts'));

function renderToken({ text, cells, look: { classes, colour, background } }: Token): unknown {
  return classes || colour
    ? html`<span class=${classes} ${cssVars({ cells, _ink: colour, _paper: background })}>${text}</span>`
    : text;
}

/** Only a break makes an empty line part of what is copied. */
function renderLine(tokens: Token[]): TemplateResult {
  return html`<div part="row">${tokens.length > 0 ? tokens.map(renderToken) : '\n'}</div>`;
}

/**
 * What a recorded command printed, as its terminal showed it: with colours, redrawn lines and full-screen programs. It
 * follows the cursor of a `<trace-player>` and the end of a live run. The last 5,000 lines of scrollback are kept.
 * It scrolls to the selected output, and to the filter's words, whose lines the buttons in its footer go through.
 *
 * @tag trace-terminal
 * @csspart row - One line of the terminal.
 */
export class TraceTerminal extends ViewElement {
  static override styles: CSSResultGroup = [ViewElement.styles, lineWindowStyles, terminalStyles];

  readonly #window = new LineWindow(this);
  readonly #replays = new Memo<TerminalReplay>();
  #replay: TerminalReplay | undefined;
  #bookmark: Bookmark | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#replay?.stop();
  }

  protected override renderRun(run: Run, { revision }: Trace): TemplateResult {
    if (!censusOf(run).hasOutput)
      return stateMessage(
        SquareTerminal,
        'No terminal output',
        'To replay a command, record it with “traceglass run”.',
      );
    const lens = this.lensOn(run);
    const replay = this.#replayOf(run, lens);
    const { cursor = 0, filter = '' } = this.controller.store.view;
    if (this.isConnected) void replay?.seek(lens.isReplaying ? timelineOf(run, revision).at(cursor) : undefined);
    const { picture, progress, failure = emulation.failureFor(this) } = replay ?? {};
    if (failure !== undefined)
      return stateMessage(CircleAlert, 'Could not replay the terminal', this.mask(messageOf(failure)), true);
    const status = progress === undefined ? '' : `Catching up: ${Math.floor(100 * progress)}%`;
    if (picture === undefined) return stateMessage(Hourglass, 'Replaying the terminal', status);
    if (picture.height === 0 && status === '')
      return stateMessage(SquareTerminal, 'The screen is empty', 'Nothing has been printed yet, or it was cleared.');
    const sought = { run, event: this.selectedEvent?.key, filter, mask: textMask(lens) };
    this.#bookmark ??= emulation.module && new emulation.module.Bookmark((row) => this.#window.reveal(row));
    if (status === '') this.#bookmark?.update(picture, sought, lens.isReplaying);
    return this.#renderPicture(run, lens, picture, status);
  }

  #replayOf(run: Run, lens: Lens): TerminalReplay | undefined {
    const module = emulation.moduleFor(this);
    return (this.#replay =
      module &&
      this.#replays.get([run, this.controller.reveals], () => {
        this.#replay?.stop();
        return new module.TerminalReplay(run, textMask(lens), () => this.requestUpdate());
      }));
  }

  #renderPicture(run: Run, lens: Lens, picture: Picture, status: string): TemplateResult {
    const { height, size, isFullScreen, isCut } = picture;
    const cursor = lens.run.status === 'running' ? picture.cursor : undefined;
    const row = this.#bookmark?.row;
    const facts = [
      status,
      isCut && `Cut to the last ${formatInteger(emulation.module?.SCROLLBACK ?? 0)} lines of scrollback`,
      isFullScreen && 'Full screen',
      size && `${size.columns} × ${size.rows}`,
    ].flatMap((text) => (text ? { text } : []));
    const lines = this.#window.render({
      subject: run,
      version: picture,
      label: `Terminal of ${lens.run.name}`,
      count: Math.max(height, (cursor?.row ?? -1) + 1),
      lines: (from, to) => picture.lines(from, to).map(renderLine),
      followsEnd: true,
      dropped: picture.dropped,
      overlay: [
        cursor && html`<i class="caret" ${cssVars(cursor)}></i>`,
        row === undefined ? nothing : html`<i class="bookmark" ${cssVars({ row })}></i>`,
      ],
    });
    const stepper = this.#renderStepper();
    const footer = html`<div part="footer" class="footer">${stepper}${factLine(facts)}</div>`;
    return html`${lines}${facts.length > 0 || stepper !== nothing ? footer : nothing}`;
  }

  #renderStepper(): TemplateResult | typeof nothing {
    const { matches = [], row = -1 } = this.#bookmark ?? {};
    if (matches.length === 0) return nothing;
    const number = matches.indexOf(row) + 1;
    const step = (direction: 1 | -1) => (): void => {
      this.#bookmark?.step(direction);
      this.requestUpdate();
    };
    return html`<span class="pager">
      <button aria-label="Previous matching line" @click=${step(-1)}>${icon(ChevronUp)}</button>
      <span role="status"
        >${number > 0 ? `${formatInteger(number)} of ` : ''}${plural(matches.length, 'matching line')}</span
      >
      <button aria-label="Next matching line" @click=${step(1)}>${icon(ChevronDown)}</button>
    </span>`;
  }
}
