import { asString, type JsonObject } from '../../json/values.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { PLACEHOLDERS, type Withheld } from './placeholders.ts';
import { unifiedDiff } from './unified-diff.ts';

const REASONS = new Map<unknown, Withheld>(Object.entries(PLACEHOLDERS).map(([why, text]) => [text, why as Withheld]));

function contentOf(snapshot: JsonObject | undefined): string | undefined {
  return snapshot?.exists === false || REASONS.has(snapshot?.content) ? undefined : asString(snapshot?.content);
}

/** Turns snapshots of files into changes. */
export class Snapshots {
  readonly #latest = new Map<string, JsonObject>();

  /** `isStepwise` says that each recorded diff is from the last snapshot. Otherwise it is from git's index. */
  read(run: RunBuilder, snapshot: JsonObject, isStepwise: boolean): void {
    const path = asString(snapshot.path) ?? '';
    const earlier = this.#latest.get(path);
    this.#latest.set(path, snapshot);
    if (snapshot.phase === 'before' || snapshot.renamedTo !== undefined) return run.mergeIntoNext();

    const recorded = (!REASONS.has(snapshot.diff) && asString(snapshot.diff)) || undefined;
    const content = contentOf(snapshot);
    const oldPath = asString(snapshot.renamedFrom);
    const before = oldPath === undefined ? contentOf(earlier) : content;
    const isGone = snapshot.exists === false;
    // Git has no diff for a file that it does not track.
    const isNew = earlier ? earlier.exists === false : !snapshot.diff || recorded?.includes('\nnew file mode ');
    const change = isGone ? 'deleted' : isNew && oldPath === undefined ? 'added' : 'modified';
    const step = isStepwise ? recorded : unifiedDiff(before, isGone ? '' : content);
    const event = run.fileChange({ path, change, diff: step ?? recorded, content });
    const withheld = REASONS.get((isGone ? earlier : snapshot)?.content);
    if (before !== undefined) event.before = before;
    if (oldPath !== undefined) Object.assign(event, { oldPath, note: `renamed from ${oldPath}` });
    if (withheld !== undefined) event.withheld = withheld;
    if (step === undefined && recorded !== undefined && earlier?.phase === 'after')
      event.note = 'includes the earlier changes to this file';
  }
}
