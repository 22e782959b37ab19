import type { TraceEvent } from '../../model/events.ts';

export type Test = (event: TraceEvent) => boolean;

/** What may follow a field's colon. */
export interface Field {
  /** Undefined for a value that means nothing. */
  read(value: string, isQuoted: boolean): Test | undefined;
  /** Completes "kind: takes …". */
  takes: string;
  /** An event has only one, so several terms are alternatives. */
  isSingle?: boolean;
}

const UNITS = new Map(Object.entries({ us: 1e-3, µs: 1e-3, ms: 1, s: 1e3, m: 6e4, min: 6e4, h: 3.6e6 }));

/** The tool that an event calls, answers for or times. */
export function toolOf(event: TraceEvent): string | undefined {
  if (event.kind === 'span') return event.type === 'tool' ? event.name.replace(/^execute_tool /, '') : undefined;
  return event.kind === 'tool_call' || event.kind === 'tool_result' ? event.name : undefined;
}

/** The narrowest word that `kind:` has for an event: its role, its type of span, or else its kind. */
export function finerKindOf(event: TraceEvent): string {
  if (event.kind === 'message') return event.role;
  return event.kind === 'span' && event.type !== 'other' ? event.type : event.kind;
}

const KINDS =
  'message user assistant system reasoning tool tool_call tool_result step output file_change span model agent retrieval function unknown'.split(
    ' ',
  );

function readKind(value: string): Test | undefined {
  const start = value.replace('-', '_').replace(/^(?=call$|result$)/, 'tool_');
  const kinds = new Set(KINDS.filter((kind) => kind.startsWith(start)));
  return kinds.size === 0 ? undefined : (event) => kinds.has(event.kind) || kinds.has(finerKindOf(event));
}

const STATES: [string, Test][] = [
  ['error', (event) => event.isError === true],
  ['recovered', (event) => event.recovered === true],
  [
    'unfinished',
    (event) =>
      event.kind === 'span' ? event.unfinished === true : event.kind === 'tool_call' && event.result === undefined,
  ],
];

/** Reads "2", ">2", "<=2" and the like. An event without the figure never matches. */
function readComparison(
  value: string,
  figure: 'attempt' | 'duration',
  scaleOf: (unit: string) => number | undefined,
  usual: string,
): Test | undefined {
  const [, sign = usual, digits, unit = ''] = /^([<>]=?|=)?(\d+(?:\.\d*)?|\.\d+)([a-zµ]*)$/.exec(value) ?? [];
  const limit = Number(digits) * (scaleOf(unit) ?? NaN);
  if (Number.isNaN(limit)) return undefined;
  return ({ [figure]: own }) => own !== undefined && sign.includes(own < limit ? '<' : own > limit ? '>' : '=');
}

export const FIELDS = new Map<string, Field>(
  Object.entries({
    tool: {
      read: (value, isQuoted) => (event) => {
        const name = toolOf(event)?.toLowerCase();
        return isQuoted ? name === value : name?.includes(value) === true;
      },
      takes: 'a name, or part of one',
      isSingle: true,
    },
    kind: { read: readKind, takes: `one of ${KINDS.join(', ')}`, isSingle: true },
    is: {
      read: (value) => STATES.find(([state]) => `${state}s`.startsWith(value))?.[1],
      takes: 'error, recovered or unfinished',
    },
    attempt: {
      read: (value) => readComparison(value, 'attempt', (unit) => (unit === '' ? 1 : undefined), '='),
      takes: 'a number, as in attempt:2 or attempt:>1',
    },
    duration: {
      read: (value) => readComparison(value, 'duration', (unit) => UNITS.get(unit), '>='),
      takes: 'a time with its unit, as in duration:>2s or duration:<500ms',
    },
  } satisfies Record<string, Field>),
);
