import type { ChangedFile } from '../../analysis/activity/changed-files.ts';
import type { DependencyChange } from '../../analysis/activity/index.ts';
import type { Finding } from '../../analysis/findings/index.ts';
import { entryOf } from '../../model/maps.ts';
import { fenced } from '../../render/markdown-syntax.ts';
import { Diagram, type Statement } from '../../render/mermaid-diagram.ts';
import { statementOf, type Move } from '../../render/mermaid-statements.ts';
import { formatClock, plural } from '../../view/quantities.ts';
import { ends, type Section } from './fitting.ts';
import { code, columns, folded, row, words } from './github-text.ts';
import { lineCounts } from './metrics.ts';

/** In characters. */
const LENGTH = { name: 60, path: 160, sentence: 300, evidence: 200, step: 120 };
/** GitHub scales a diagram to fit its frame, so a longer one could not be read. */
const MAX_DIAGRAM_STEPS = 60;

type Mask = (text: string) => string;

function table<Item>(
  heading: string,
  noun: string,
  items: readonly Item[],
  names: string[],
  cellsOf: (item: Item) => string[],
): Section {
  const rows: string[] = [];
  const write = (count: number): string => {
    for (const item of items.slice(rows.length, count)) rows.push(row(...cellsOf(item)));
    const rest = items.length - count;
    return [
      `### ${heading}`,
      items.length === 0 && 'None.',
      count > 0 && [columns(...names), ...rows.slice(0, count)].join('\n'),
      rest > 0 && `_Left out for space: ${plural(rest, count > 0 ? `more ${noun}` : noun)}._`,
    ]
      .filter(Boolean)
      .join('\n\n');
  };
  return { items: items.length, write };
}

/** `runNumbers` is by id, where there are several runs. */
export function findingsSection(findings: readonly Finding[], runNumbers?: ReadonlyMap<string, number>): Section {
  const names = ['Severity', 'Rule', 'Finding', 'Evidence', ...(runNumbers ? ['Run'] : [])];
  return table('Findings', 'finding', findings, names, ({ severity, rule, message, evidence, run }) => [
    severity === 'high' ? '**high**' : severity,
    code(rule, LENGTH.name),
    words(message, LENGTH.sentence),
    code(evidence, LENGTH.evidence),
    ...(runNumbers ? [String(runNumbers.get(run) ?? '')] : []),
  ]);
}

export function filesSection(files: readonly ChangedFile[], mask: Mask): Section {
  const pathOf = (path: string): string => {
    const shown = mask(path);
    // The end of a long path says more than its start.
    return code(shown.length > LENGTH.path ? `…${shown.slice(1 - LENGTH.path)}` : shown, LENGTH.path);
  };
  return table(
    'Files changed',
    'file',
    files,
    ['File', 'Change', 'Lines'],
    ({ path, change, added, removed, edits }) => {
      const movedTo = edits.at(-1)?.movedTo;
      const lines = added + removed > 0 ? lineCounts(added, removed) : '';
      return [pathOf(path), movedTo === undefined ? change : `moved to ${pathOf(movedTo)}`, lines];
    },
  );
}

export function dependenciesSection(changes: readonly DependencyChange[], mask: Mask): Section {
  const name = (text: string): string => code(mask(text), LENGTH.name);
  return table('Dependencies', 'change', changes, ['Package', 'Change', 'Version', 'Manifest'], (each) => [
    name(each.packageName),
    each.change,
    [each.beforeVersion, each.afterVersion].flatMap((version) => (version ? name(version) : [])).join(' → '),
    name(each.manifestPath),
  ]);
}

function leftOut(steps: readonly Move[], count: number): string {
  return `Left out for space: ${plural(steps.length - count, 'step')}`;
}

/** Labels each step once, however often a section is written to make it fit. */
function wording(length: number): (step: Move) => Statement {
  const statements = new Map<Move, Statement>();
  return (step) => entryOf(statements, step, () => statementOf(step, length));
}

function diagramOf(steps: readonly Move[], count: number, word: (step: Move) => Statement): string | undefined {
  const [head, tail] = ends(steps, count);
  const [last] = head.slice(-1);
  if (last === undefined) return undefined;
  const gap = count < steps.length ? [{ from: last.from, to: last.to, label: leftOut(steps, count) }] : [];
  const diagram = new Diagram();
  return [...head.map(word), ...gap, ...tail.map(word)].every((step) => diagram.add(step))
    ? diagram.source()
    : diagramOf(steps, count >> 1, word);
}

export function diagramSection(steps: readonly Move[], labelLength: number): Section {
  const word = wording(labelLength);
  const write = (count: number): string => {
    const source = diagramOf(steps, count, word);
    return `### Diagram\n\n${source === undefined ? `_${leftOut(steps, 0)}._` : fenced(source, 'mermaid')}`;
  };
  return { items: Math.min(steps.length, MAX_DIAGRAM_STEPS), write };
}

export function timelineSection(steps: readonly Move[]): Section {
  const latest = steps.reduce((most, { time = -Infinity }) => Math.max(most, time), -Infinity);
  const timed = (cell: string): string[] => (latest === -Infinity ? [] : [cell]);
  const rowOf = ({ time, from, to, label }: Statement): string =>
    row(
      ...timed(time === undefined ? '' : formatClock(time, latest)),
      [...new Set([from, to])].map(({ name }) => words(name, LENGTH.name)).join(' → '),
      code(label, LENGTH.sentence),
    );
  const word = wording(LENGTH.step);
  const rowsOf = (part: Move[]): string[] => part.map(word).map(rowOf);
  const write = (count: number): string => {
    const [head, tail] = ends(steps, count);
    const gap = count < steps.length ? [row(...timed(''), '', `_${leftOut(steps, count)}._`)] : [];
    const lines = [columns(...timed('Time'), 'Who', 'What'), ...rowsOf(head), ...gap, ...rowsOf(tail)];
    return folded(`Timeline: ${plural(steps.length, 'step')}`, lines.join('\n'));
  };
  return { items: steps.length, write };
}
