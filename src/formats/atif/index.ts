// Harbor's Agent Trajectory Interchange Format:
// https://github.com/harbor-framework/harbor/blob/main/rfcs/0001-trajectory-format.md
import { isList, isObject, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import { isDue } from '../../model/pace.ts';
import { finish, type Steps } from '../../model/steps.ts';
import type { Run } from '../../model/trace.ts';
import type { Format } from '../../read/format.ts';
import { atifDetector } from './detect.ts';
import { Library, type Trajectory } from './library.ts';
import { readRun } from './run.ts';

type Document = [body: JsonObject, file: string];

/** How many trajectories of a live trace stay open to a late parent or continuation. */
const MAX_OPEN = 100;

function* linked(documents: readonly Document[]): Steps<Trajectory[]> {
  const library = new Library();
  yield* eachInSteps(documents, ([body, file]) => library.add(body, file));
  return yield* library.link();
}

function countRoots(documents: readonly Document[]): number {
  return new Set(finish(linked(documents)).filter(({ isOwned }) => !isOwned)).size;
}

export const atif: Format = {
  ...atifDetector,
  createReader(builder) {
    let unread: Document[] = [];
    let open: Document[] = [];
    let runs: Run[] = [];
    let file = '';
    const close = (): void => void ([open, runs] = [[], []]);
    function* readUnread(): Steps {
      if (!builder.isLive || open.length > MAX_OPEN) close();
      const all = [...open, ...unread];
      const isLinked = open.length > 0 && countRoots(all) < countRoots(open) + countRoots(unread);
      if (isLinked) builder.retractRuns(new Set(runs.splice(0)));
      for (const root of yield* linked(isLinked ? all : unread)) {
        if (root.isRead) continue;
        runs.push(yield* readRun(builder, root));
        if (isDue()) yield;
      }
      [open, unread] = [all, []];
    }
    return {
      nextFile(name: string): void {
        file = name;
      },
      // Any trajectory may turn out to be the sub-agent or the continuation of a later one.
      read(record): boolean {
        if (!isObject(record) || !isList(record.steps)) return false;
        unread.push([record, file]);
        return true;
      },
      flush(): void {
        if (unread.length > 0) builder.perform(readUnread());
      },
      prune: close,
    };
  },
};
