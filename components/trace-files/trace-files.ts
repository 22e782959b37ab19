import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { ChevronLeft, ChevronRight, CircleAlert, FilePen, Hourglass, SearchX } from 'lucide';
import { messageOf } from '../../src/model/error.ts';
import type { EventKey } from '../../src/model/events.ts';
import type { Run } from '../../src/model/trace.ts';
import type { FileDiff } from '../../src/view/files/file-diff.ts';
import type { FileEntry, FileList } from '../../src/view/files/file-list.ts';
import { formatInteger, plural } from '../../src/view/quantities.ts';
import { renderNumberedLine } from '../internal/content/diff.ts';
import { contentStyles } from '../internal/content/styles.ts';
import { FindingsController } from '../internal/findings-controller.ts';
import { iconButton } from '../internal/icons.ts';
import { LineWindow, lineWindowStyles } from '../internal/line-window.ts';
import { rowListStyles } from '../internal/list/row-list.styles.ts';
import { RowList } from '../internal/list/row-list.ts';
import { Memo } from '../internal/memo.ts';
import { OnDemand } from '../internal/on-demand.ts';
import { stateMessage } from '../internal/states.ts';
import { textMask } from '../internal/text-mask.ts';
import { ViewElement } from '../internal/view-element.ts';
import { fileRow, renderCounts, renderTitle } from './row.ts';
import { filesStyles } from './styles.ts';

const changes = new OnDemand(() => import('../../src/lazy/files.ts'));

/**
 * The files that a run changed, and the diff of each as it stood at the replay's cursor: the net change in a recording,
 * and the edits so far in an agent's log. Left and Right go through a file's single edits, and select their events.
 *
 * @tag trace-files
 * @csspart row - One file.
 */
export class TraceFiles extends ViewElement {
  static override styles: CSSResultGroup = [
    ViewElement.styles,
    rowListStyles,
    contentStyles,
    lineWindowStyles,
    filesStyles,
  ];

  readonly #rows = new RowList(this);
  readonly #window = new LineWindow(this);
  readonly #findings = new FindingsController(this);
  readonly #list = new Memo<FileList>();
  readonly #diff = new Memo<FileDiff>();
  /** The file last shown. One event may change several, and most change none. */
  #path: string | undefined;
  /** The selected edit is shown alone. */
  #isStepping = false;

  protected override renderRun(run: Run): TemplateResult {
    const module = changes.moduleFor(this);
    const found = this.#findings.of(run);
    const failure = changes.failureFor(this) ?? this.#findings.failure;
    if (module === undefined || found === undefined)
      return failure === undefined
        ? stateMessage(Hourglass, 'Looking for changed files', '')
        : stateMessage(CircleAlert, 'Could not list the files', this.mask(messageOf(failure)), true);
    const lens = this.lensOn(run);
    const edits = found.activity.fileEdits;
    const list = this.#list.get([edits, ...lens.inputs], () => new module.FileList(run, edits, lens));
    const { files, total } = list;
    const event = this.selectedEvent;
    const key = event?.kind === 'tool_result' ? event.call : event?.key;
    const file = list.fileFor(key, this.#path);
    if (file === undefined) {
      if (total > 0) return stateMessage(SearchX, 'No files match', `The filter hides ${plural(total, 'file')}.`);
      return edits.length > 0
        ? stateMessage(FilePen, 'No files changed yet', 'The first change comes later in the replay.')
        : stateMessage(FilePen, 'No files changed', 'The log shows no edit of a file in this run.');
    }
    this.#path = file.path;

    const { path, events } = file;
    const place = this.#isStepping ? events.indexOf(key ?? -1) : -1;
    // The whole change comes before the first edit, and after the last.
    const step = (by: number): void => this.#show(run, file, events[place + by < -1 ? events.length - 1 : place + by]);
    const diff = this.#diff.get([run, path, events.length, events.at(-1), events[place], this.controller.reveals], () =>
      module.diffOf(run, file, events[place], textMask(lens)),
    );
    const rows = this.#rows.render({
      subject: run,
      label: `Files changed by ${lens.run.name}`,
      count: files.length,
      selected: files.indexOf(file),
      row: (index) => files[index] && fileRow(files[index], lens, list.findingsOn(files[index], lens.soFar(found).at)),
      onSelect: (index) => this.#show(run, files[index]),
      onKey(name) {
        const by = name === 'ArrowLeft' ? -1 : name === 'ArrowRight' ? 1 : 0;
        if (by !== 0) step(by);
        return by !== 0;
      },
    });
    const lines =
      diff.lines.length === 0
        ? stateMessage(FilePen, ...diff.absence)
        : this.#window.render({
            subject: `${run.id} ${place} ${path}`,
            version: diff,
            label: `Changes to ${textMask(lens)(path)}`,
            count: diff.lines.length,
            lines: (from, to) => diff.lines.slice(from, to).map((line) => renderNumberedLine(line, diff.digits)),
          });
    const stepper = html`<span class="pager">
      ${iconButton('Previous edit', ChevronLeft, () => step(-1))}
      <span role="status"
        >${place < 0 ? 'All' : `${formatInteger(place + 1)} of`} ${plural(events.length, 'edit')}</span
      >
      ${iconButton('Next edit', ChevronRight, () => step(1))}
    </span>`;
    return html`<div class="split">
      <div class="files">
        <div class="toolbar">
          <span class="grow"
            >${files.length < total ? `${formatInteger(files.length)} of ` : ''}${plural(total, 'file')}</span
          >
          ${renderCounts(list)}
        </div>
        ${rows}
      </div>
      <div class="change">
        <div class="toolbar">
          ${renderTitle(file, lens)}<span class="grow"></span>${events.length > 1 ? stepper : nothing}
        </div>
        ${lines}
      </div>
    </div>`;
  }

  /** Without `edit`, all of the file's changes are shown, and its latest is selected. */
  #show(run: Run, file: FileEntry | undefined, edit?: EventKey): void {
    this.#path = file?.path;
    this.#isStepping = edit !== undefined;
    this.choose(run, edit ?? file?.events.at(-1));
  }
}
