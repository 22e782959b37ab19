// The rules, without the parsers that only some runs have a use for.
import { isManifest } from '../analysis/activity/manifests.ts';
import type { ActivityParsers } from '../analysis/activity/types.ts';
import { examine, type Examination } from '../analysis/findings/examine.ts';
import { builtInRules } from '../analysis/findings/rules/index.ts';
import type { SchemaChecker } from '../analysis/findings/types.ts';
import type { Run } from '../model/trace.ts';

type Parsers = ActivityParsers & { checkerOf: SchemaChecker };
type Pause = () => Promise<boolean> | undefined;

const LOADERS: { [Name in keyof Parsers]: () => Promise<Pick<Parsers, Name>> } = {
  invocationsOf: () => import('./shell.ts'),
  dependencyChangesBetween: () => import('./manifests.ts'),
  checkerOf: () => import('./schemas.ts'),
};

const loaded: Partial<Parsers> = {};

/** A parser that has not been loaded finds nothing, and is added to `missing`. */
function parsersAtHand(missing: Set<keyof Parsers>): Parsers {
  const atHand = <Name extends keyof Parsers>(name: Name): Partial<Parsers>[Name] => {
    if (loaded[name] === undefined) missing.add(name);
    return loaded[name];
  };
  return {
    invocationsOf: (line) => atHand('invocationsOf')?.(line) ?? [],
    dependencyChangesBetween: (path, before, after) =>
      isManifest(path) ? atHand('dependencyChangesBetween')?.(path, before, after) : undefined,
    checkerOf: (schema) => atHand('checkerOf')?.(schema) ?? ((): undefined => undefined),
  };
}

/**
 * Examines a run, and starts again whenever it has had to load a parser. `pause` is asked at every chance, and gives a
 * promise to wait for, if any. Where that gives false the work ends with no result.
 */
export function examineRun(run: Run): Promise<Examination>;
export function examineRun(run: Run, pause: Pause): Promise<Examination | undefined>;
export async function examineRun(run: Run, pause?: Pause): Promise<Examination | undefined> {
  for (;;) {
    const missing = new Set<keyof Parsers>();
    const parsers = parsersAtHand(missing);
    const work = examine(run, builtInRules(parsers.checkerOf), parsers);
    for (let step = work.next(); missing.size === 0; step = work.next()) {
      if (step.done) return step.value;
      const paused = pause?.();
      if (paused !== undefined && !(await paused)) return undefined;
    }
    await Promise.all([...missing].map(async (name) => Object.assign(loaded, await LOADERS[name]())));
  }
}
