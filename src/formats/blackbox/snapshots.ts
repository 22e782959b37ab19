import { asString, type JsonObject } from '../../json/values.ts';
import type { FileChangeEvent } from '../../model/events.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { PLACEHOLDERS, type Withheld } from './placeholders.ts';
import { unifiedDiff } from './unified-diff.ts';

const REASONS = new Map(Object.entries(PLACEHOLDERS).map(([why, text]) => [text, why as Withheld]));

/** Looking a whole file up would hash it. */
function reasonIn(text: unknown): Withheld | undefined {
  return typeof text === 'string' && text.startsWith('[') ? REASONS.get(text) : undefined;
}

function contentOf(snapshot: JsonObject | undefined): string | undefined {
  return snapshot?.exists === false || reasonIn(snapshot?.content) ? undefined : asString(snapshot?.content);
}

function keepDiff(event: FileChangeEvent, value: string | undefined): void {
  Reflect.defineProperty(event, 'diff', { value, enumerable: true, writable: true, configurable: true });
}

/** Comparing every snapshot would take longer than reading the log, so a diff is worked out when it is first used. */
const DIFF_ON_DEMAND: PropertyDescriptor & ThisType<FileChangeEvent> = {
  enumerable: true,
  configurable: true,
  get(): string | undefined {
    const diff = unifiedDiff(this.before, this.content ?? '');
    keepDiff(this, diff);
    return diff;
  },
  set(diff: string | undefined): void {
    keepDiff(this, diff);
  },
};

/** Turns snapshots of files into changes. */
export class Snapshots {
  readonly #latest = new Map<string, JsonObject>();

  /** `isStepwise` says that each recorded diff is from the last snapshot. Otherwise it is from git's index. */
  read(run: RunBuilder, snapshot: JsonObject, isStepwise: boolean): void {
    const path = asString(snapshot.path) ?? '';
    const earlier = this.#latest.get(path);
    this.#latest.set(path, snapshot);
    if (snapshot.phase === 'before' || snapshot.renamedTo !== undefined) return run.mergeIntoNext();

    const recorded = (!reasonIn(snapshot.diff) && asString(snapshot.diff)) || undefined;
    const content = contentOf(snapshot);
    const oldPath = asString(snapshot.renamedFrom);
    const before = oldPath === undefined ? contentOf(earlier) : content;
    const isGone = snapshot.exists === false;
    // Git has no diff for a file that it does not track.
    const isNew = earlier ? earlier.exists === false : !snapshot.diff || recorded?.includes('\nnew file mode ');
    const change = isGone ? 'deleted' : isNew && oldPath === undefined ? 'added' : 'modified';
    const after = isGone ? '' : content;
    const isCompared = !isStepwise && before !== undefined && after !== undefined && before !== after;
    const event = run.fileChange({ path, change, diff: isCompared ? undefined : recorded, content });
    if (isCompared) Object.defineProperty(event, 'diff', DIFF_ON_DEMAND);
    const withheld = reasonIn((isGone ? earlier : snapshot)?.content);
    if (before !== undefined) event.before = before;
    if (oldPath !== undefined) Object.assign(event, { oldPath, note: `renamed from ${oldPath}` });
    if (withheld !== undefined) event.withheld = withheld;
    if (!isStepwise && !isCompared && recorded !== undefined && earlier?.phase === 'after')
      event.note = 'includes the earlier changes to this file';
  }
}
