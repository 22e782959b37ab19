import type { CSSResultGroup, TemplateResult } from 'lit';
import { Hourglass, Inbox, SearchX } from 'lucide';
import type { EventKey } from '../../src/model/events.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import { AttemptRows, rowsShowing, type AttemptRow } from '../../src/view/attempt-rows.ts';
import { changeStyles } from '../internal/changes.styles.ts';
import { diffEngine } from '../internal/diff-engine.ts';
import { FindingsController } from '../internal/findings-controller.ts';
import { LaidOutElement } from '../internal/laid-out-element.ts';
import type { Lens } from '../internal/lens.ts';
import { Memo } from '../internal/memo.ts';
import { MAX_PLAIN_ROWS, RowList } from '../internal/list/row-list.ts';
import { stateMessage } from '../internal/states.ts';
import { WidthController } from '../internal/width-controller.ts';
import { endsCard, MAX_CARDS, placeAsCards } from './cards.ts';
import { ChangesController } from './changes.ts';
import { timelineRow } from './row.ts';
import { timelineStyles } from './styles.ts';

const MIN_CARD_WIDTH = 320;

/** A click on a heading goes to what it is about. */
function keyOf(row: AttemptRow | undefined): EventKey | undefined {
  if (row?.type === 'event') return row.event.key;
  return (row?.type === 'changes' ? undefined : row?.attempt.failure) ?? row?.attempt.events[0];
}

function renderEmpty({ found, isSearching, isReplaying }: Lens): TemplateResult {
  if (found !== undefined && !isSearching)
    return stateMessage(SearchX, 'No matches', 'Nothing in this view matches the filter.');
  return isSearching || isReplaying
    ? stateMessage(Hourglass, 'Nothing yet', 'No attempt has been reached so far.')
    : stateMessage(Inbox, 'No attempts', 'This run has no events.');
}

/**
 * One run's attempts: what each did, why it failed, the repair, the wait, and what changed in the next, by word and by
 * JSON path. Where the log numbers no attempts, they are inferred from failed calls that were tried again, and say so.
 * A few short attempts stand side by side where there is room.
 *
 * @tag attempt-timeline
 * @csspart row - One event, heading, wait or list of changes.
 */
export class AttemptTimeline extends LaidOutElement<AttemptRows> {
  static override styles: CSSResultGroup = [LaidOutElement.styles, changeStyles, timelineStyles];

  readonly #list = new RowList(this);
  readonly #width = new WidthController(this);
  readonly #findings = new FindingsController(this);
  readonly #changes = new ChangesController(this);
  readonly #shown = new Memo<readonly AttemptRow[]>();
  readonly #firstRevision = new Memo<number>();
  readonly #subject = new Memo<object>();

  /** Changes that were drawn a moment later would push the selection out of view. */
  protected override prepare(): Promise<void> | undefined {
    const hasChanges = (this.selectedRun?.attempts.length ?? 0) > 1;
    return super.prepare() ?? (this.selectedEvent && hasChanges ? diffEngine.load() : undefined);
  }

  protected override renderRun(run: Run, { revision }: Trace): TemplateResult {
    const { store, reveals } = this.controller;
    const lens = this.lensOn(run);
    const { isReplaying, found } = lens;
    const timeline = this.layOut(run, {
      steps: (some) => AttemptRows.of(isReplaying ? lens.run : run, some),
      // A replay's run is a copy, which does not grow.
      inputs: isReplaying ? [store.view.cursor, revision] : [],
    });
    const rows = this.#shown.get([this.layout.version, ...lens.inputs], () =>
      isReplaying || found ? rowsShowing(timeline.rows, (key) => lens.shows(key)) : timeline.rows,
    );
    if (rows.length === 0) return this.renderUnsketched() ?? renderEmpty(lens);
    const rowOf = (key: EventKey | undefined): number => {
      const index = timeline.indexOf(key);
      return rows === timeline.rows ? index : rows.indexOf(timeline.rows[index] as AttemptRow);
    };
    const room = Math.min(MAX_CARDS, Math.floor(this.#width.value / MIN_CARD_WIDTH));
    const cells = rows.length <= MAX_PLAIN_ROWS && room > 1 ? placeAsCards(rows, room) : undefined;
    const findings = lens.soFar(this.#findings.of(run));
    const { activity } = store.loader;
    const firstRevision = this.#firstRevision.get([run, activity === 'loading'], () => revision);
    return this.#list.render({
      subject: this.#subject.get([run, store.view.filter, this.layout.isMidway], () => ({})),
      label: `Attempts of ${lens.run.name}`,
      role: 'list',
      count: rows.length,
      selected: rowOf(this.selectedEvent?.key),
      classes: cells ? 'cards' : '',
      row: (index) => {
        const row = rows[index];
        if (row === undefined) return undefined;
        const { classes, content } =
          row.type === 'changes'
            ? { classes: 'changes card', content: this.#changes.render(lens, row.previous, row.attempt, reveals) }
            : timelineRow(row, lens, findings);
        const isLast = row.attempt !== undefined && row.type !== 'wait' && endsCard(rows, index);
        return { classes: `${classes} ${isLast ? 'last' : ''}`, content, vars: cells?.[index], enabled: true };
      },
      growth:
        activity === 'loading'
          ? undefined
          : {
              revision: this.layout.version,
              mayGrow: () => this.trace?.revision !== firstRevision,
              isLive: activity === 'live',
              keyAt: (index) => keyOf(rows[index]),
              rowOf,
            },
      isSelectable: (index) => rows[index]?.type === 'event',
      onSelect: (index) => this.choose(run, keyOf(rows[index])),
    });
  }
}
