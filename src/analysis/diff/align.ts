import { textOf } from '../../json/stringify.ts';
import { entryOf } from '../../model/maps.ts';
import { alikeItems, likeness, SKETCHED_LENGTH, sketchOf, type Sketch } from './alike-items.ts';
import { commonItems, gapOf, gapsBetween, refine } from './common-items.ts';
import { rankedOrder } from './concurrent.ts';
import { exactly, fieldsOf, shapeOf, type Field } from './fields.ts';
import { Fingerprints, hashOf } from './fingerprints.ts';
import { comparedSteps, type ComparedSteps, type Side, type Step } from './steps.ts';
import { withoutVolatile } from './volatile.ts';

export type PairType = 'same' | 'changed' | 'removed' | 'added';

export interface Pair {
  type: PairType;
  before?: Step;
  after?: Step;
}

export interface Alignment {
  pairs: Pair[];
  counts: Record<PairType, number>;
  leftOut: ComparedSteps['leftOut'];
  /** Both logs record how their run ended, and disagree. */
  endsDifferently: boolean;
  /** A step's fields, as they were compared. */
  fieldsOf: (step: Step) => Field[];
}

/** Two steps of one shape make a pair however little they share, but never at the cost of two that are alike. */
const SAME_SHAPE = 0.05;

const inOrder = <Item>(items: readonly Item[], order: readonly number[]): Item[] =>
  order.map((index) => items[index] as Item);

/** The numbers by which a run's steps are matched, from the strictest to the loosest. */
class Keys {
  steps: Step[];
  whole: number[] = [];
  subjects: number[] = [];
  shapes: number[] = [];
  #fields: Field[][];
  readonly #sketches: (Sketch | undefined)[];

  constructor(steps: Step[], fields: Alignment['fieldsOf'], shapeNumberOf: (step: Step) => number) {
    const prints = new Fingerprints();
    this.steps = steps;
    this.#fields = steps.map(fields);
    this.#sketches = steps.map(() => undefined);
    for (const [index, step] of steps.entries()) {
      const shape = shapeNumberOf(step);
      const parts = (this.#fields[index] ?? []).map(({ name, value, tolerance }) => name + prints.of(value, tolerance));
      this.shapes.push(shape);
      this.subjects.push(hashOf(`${shape} ${parts[0]}`));
      this.whole.push(hashOf(`${shape} ${parts.join()}`));
    }
  }

  /** Comes before any sketch is made. */
  rearrange(order: readonly number[]): void {
    this.steps = inOrder(this.steps, order);
    this.whole = inOrder(this.whole, order);
    this.subjects = inOrder(this.subjects, order);
    this.shapes = inOrder(this.shapes, order);
    this.#fields = inOrder(this.#fields, order);
  }

  sketchAt(index: number): Sketch {
    const startOf = ({ value, source }: Field): string => (source ?? textOf(value)).slice(0, SKETCHED_LENGTH);
    return (this.#sketches[index] ??= sketchOf(this.#fields[index]?.slice(0, 2).map(startOf).join(' ') ?? ''));
  }
}

/** For each step, the strictest of its numbers that the other run has too. */
function sharedKeys(own: Keys, other: Keys): number[] {
  const [whole, subjects] = [new Set(other.whole), new Set(other.subjects)];
  return own.whole.map((key, index) => {
    const subject = own.subjects[index] ?? NaN;
    return whole.has(key) ? key : subjects.has(subject) ? subject : (own.shapes[index] ?? NaN);
  });
}

/** Puts the steps that ran together in one order in both runs, if more of them match that way. */
function settleOrder(left: Keys, right: Keys): void {
  const [before, after] = [sharedKeys(left, right), sharedKeys(right, left)];
  const inAfter = new Set(after);
  const ranks = new Map<number | undefined, number>();
  for (const key of before) if (inAfter.has(key)) entryOf(ranks, key, () => ranks.size);
  const first = rankedOrder(left.steps, (index) => ranks.get(before[index]));
  const second = rankedOrder(right.steps, (index) => ranks.get(after[index]));
  if ([first, second].every((order) => order.every((index, place) => index === place))) return;
  if (commonItems(inOrder(before, first), inOrder(after, second)).length <= commonItems(before, after).length) return;
  left.rearrange(first);
  right.rearrange(second);
}

/** Within one run an id that differs was corrected, not made up afresh. */
export function asRetried(fields: Field[]): Field[] {
  return fields.map((field) => (field.tolerance === 'said' ? { ...field, tolerance: 'exact' } : field));
}

/**
 * Lines up the steps of two runs or attempts: first those that are equal, then in between them the calls with equal
 * arguments, then whatever is most alike.
 */
export function align(first: Side, second: Side, exact = false): Alignment {
  const { isAlike, leftOut, ...logged } = comparedSteps(first, second);
  const adjust = exact ? exactly : first.run === second.run ? asRetried : (fields: Field[]): Field[] => fields;
  const fields = (step: Step): Field[] => adjust(fieldsOf(step, isAlike));
  const shapes = new Map<string, number>();
  const shapeNumberOf = ({ event }: Step): number =>
    entryOf(shapes, withoutVolatile(shapeOf(event), exact ? 'exact' : 'said'), () => shapes.size);
  const [left, right] = [new Keys(logged.before, fields, shapeNumberOf), new Keys(logged.after, fields, shapeNumberOf)];
  const score = (old: number, now: number): number =>
    left.shapes[old] === right.shapes[now] ? SAME_SHAPE + likeness(left.sketchAt(old), right.sketchAt(now)) : 0;

  settleOrder(left, right);
  const [before, after] = [left.steps, right.steps];
  const whole = gapOf(before, after);
  let matches = commonItems(left.whole, right.whole);
  matches = refine(matches, whole, (gap) => commonItems(left.subjects, right.subjects, gap));
  matches = refine(matches, whole, (gap) => alikeItems(gap, score));

  const pairs: Pair[] = [];
  for (const [gap, match] of gapsBetween(matches, whole)) {
    for (const step of before.slice(gap.before, gap.beforeEnd)) pairs.push({ type: 'removed', before: step });
    for (const step of after.slice(gap.after, gap.afterEnd)) pairs.push({ type: 'added', after: step });
    if (match === undefined) break;
    const type = left.whole[match[0]] === right.whole[match[1]] ? 'same' : 'changed';
    pairs.push({ type, before: before[match[0]], after: after[match[1]] });
  }
  const counts = { same: 0, changed: 0, removed: 0, added: 0 };
  for (const { type } of pairs) counts[type]++;
  const endsDifferently =
    [first, second].every(({ run, attempt }) => run.statusRecorded && attempt === undefined) &&
    first.run.status !== second.run.status;
  return { pairs, counts, leftOut, endsDifferently, fieldsOf: fields };
}
