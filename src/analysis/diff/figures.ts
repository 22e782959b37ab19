import type { Run } from '../../model/trace.ts';
import { oneLine, shorten } from '../../view/plain-text.ts';
import { formatCost, formatCount, formatDuration, formatInteger, LEAST_COST } from '../../view/quantities.ts';
import { attemptCount } from '../../view/run-facts.ts';
import { recordedCost, type Cost } from '../cost.ts';
import type { Side } from './steps.ts';

/** What sums up a run or an attempt. What the log does not have is absent. */
export interface Figures {
  /** Milliseconds. */
  duration?: number;
  tokens?: number;
  /** US dollars. */
  cost?: number;
  costEstimated?: true;
  errors: number;
  toolCalls: number;
  modelCalls?: number;
  attempts?: number;
}

const MAX_MODEL_LENGTH = 40;

type Measure = Exclude<keyof Figures, 'costEstimated'>;

const MEASURES: readonly (readonly [Measure, label: string, format: (value: number) => string])[] = [
  ['duration', 'Duration', formatDuration],
  ['tokens', 'Tokens', formatCount],
  ['cost', 'Cost', formatCost],
  ['errors', 'Errors', formatInteger],
  ['toolCalls', 'Tool calls', formatInteger],
  ['modelCalls', 'Model calls', formatInteger],
  ['attempts', 'Attempts', formatInteger],
];

/** `estimate` stands in for a cost that the log does not record. */
export function figuresOf({ run, attempt }: Side, estimate?: Cost): Figures {
  if (attempt === undefined) {
    const cost = estimate ?? recordedCost(run);
    return {
      duration: run.duration,
      tokens: run.usage?.total,
      cost: cost?.dollars,
      ...(cost?.estimated && { costEstimated: true }),
      errors: run.errors.length,
      toolCalls: run.toolCalls,
      modelCalls: run.modelCalls,
      attempts: attemptCount(run),
    };
  }
  const events = attempt.events.flatMap((key) => run.events[key] ?? []);
  return {
    duration: attempt.duration,
    tokens: events.reduce((sum, { usage }) => sum + (usage?.total ?? 0), 0) || undefined,
    cost: recordedCost({ events })?.dollars,
    errors: Number(attempt.status === 'error'),
    toolCalls: events.filter(({ kind }) => kind === 'tool_call').length,
  };
}

/** After less before, for the figures that both have. */
export function deltaOf(before: Figures, after: Figures): Partial<Record<Measure, number>> {
  return Object.fromEntries(
    MEASURES.flatMap(([key]) =>
      before[key] === undefined || after[key] === undefined ? [] : [[key, after[key] - before[key]]],
    ),
  );
}

export interface FigureRow {
  label: string;
  /** `change` is from the first, such as "+1.2 s", and empty where there is none. */
  cells: { text: string; change: string }[];
}

/** Figures side by side, in words. One that none has is left out, but for errors, where none is news. */
export function figureRows(all: readonly Figures[]): FigureRow[] {
  return MEASURES.filter(
    ([key]) => key === 'errors' || all.some((figures) => (figures[key] ?? 0) > Number(key === 'attempts')),
  ).map(([key, label, format]) => ({
    label,
    cells: all.map((figures) => {
      const value = figures[key];
      if (value === undefined) return { text: '–', change: '' };
      const delta = value - (all[0]?.[key] ?? value);
      return {
        text: `${format(value)}${key === 'cost' && figures.costEstimated ? ' est.' : ''}`,
        change:
          Math.abs(delta) < (key === 'cost' ? LEAST_COST : 1e-9)
            ? ''
            : `${delta > 0 ? '+' : '−'}${format(Math.abs(delta))}`,
      };
    }),
  }));
}

/** The status and the model, which go above the figures. The runs must have been masked. */
export function headingRows<Subject extends Pick<Run, 'model'>>(
  runs: readonly Subject[],
  statusOf: (run: Subject) => string,
): FigureRow[] {
  const row = (label: string, texts: (string | undefined)[]): FigureRow[] =>
    texts.some(Boolean)
      ? [{ label, cells: texts.map((text) => ({ text: shorten(oneLine(text ?? '–'), MAX_MODEL_LENGTH), change: '' })) }]
      : [];
  return [
    ...row('Status', runs.map(statusOf)),
    ...row(
      'Model',
      runs.map(({ model }) => model),
    ),
  ];
}
