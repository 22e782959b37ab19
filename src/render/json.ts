import { runsOf, type TraceOrConversation } from '../analysis/runs.ts';
import { stats } from '../analysis/stats.ts';
import { stringifyJson } from '../json/stringify.ts';
import { MODEL_VERSION, type Run } from '../model/trace.ts';
import { redactorOf } from '../redact/redactor.ts';
import type { RenderOptions } from './options.ts';
import { hasSystemText, isSystemMessage, withoutPayload } from './system-prompt.ts';
import { wholeRun } from './whole-run.ts';

/** The raw records and the run's settings go too, since they repeat the prompt or its template. Events stay where they are, for their keys. */
function withoutSystem(run: Run): Run {
  const events = run.events.map((event) => (isSystemMessage(event) ? { ...event, text: '', parts: undefined } : event));
  const bare = { ...run, system: null, meta: undefined, events, records: [] };
  const isInSpans = hasSystemText(run) && events.some(({ kind }) => kind === 'span');
  return isInSpans ? { ...bare, events: events.map(withoutPayload) } : bare;
}

function* fieldLines(fields: object, indent: string): Generator<string> {
  for (const [name, value] of Object.entries(fields))
    if (value !== undefined) yield `${indent}${stringifyJson(name)}: ${stringifyJson(value)},`;
}

/** An item a line, which suits grep and diff. */
function* listLines(name: string, items: readonly unknown[], end: string): Generator<string> {
  if (items.length === 0) {
    yield `      "${name}": []${end}`;
    return;
  }
  yield `      "${name}": [`;
  for (const [index, item] of items.entries())
    yield `        ${stringifyJson(item ?? null)}${index < items.length - 1 ? ',' : ''}`;
  yield `      ]${end}`;
}

/** The JSON output, a line at a time, without the line break that ends each. */
export function* jsonPieces(input: TraceOrConversation, options: RenderOptions = {}): Generator<string> {
  const { includeSystem = true } = options;
  const redactor = redactorOf(options.redact);
  const runs = runsOf(input);
  const { format, diagnostics, wrappers } =
    'runs' in input ? input : { format: input.provider, diagnostics: [], wrappers: [] };
  const summary = options.stats ? stats(input, options) : undefined;
  const head = { version: MODEL_VERSION, format, stats: summary, diagnostics };
  const kept = includeSystem ? wrappers : [];
  yield '{';
  yield* fieldLines(redactor?.value(head) ?? head, '  ');
  yield* fieldLines({ wrappers: redactor?.wrappers(kept, runs) ?? kept }, '  ');
  yield '  "runs": [';
  for (const [index, given] of runs.entries()) {
    const whole = 'runs' in input ? (given as Run) : wholeRun(given);
    const visible = includeSystem ? whole : withoutSystem(whole);
    const { events, records, ...fields } = redactor?.run(visible) ?? visible;
    yield '    {';
    yield* fieldLines(fields, '      ');
    yield* listLines('events', events, ',');
    yield* listLines('records', records, '');
    yield index < runs.length - 1 ? '    },' : '    }';
  }
  yield '  ]\n}';
}

/** The model as JSON, which `readTrace` reads back. */
export function toJson(input: TraceOrConversation, options?: RenderOptions): string {
  return [...jsonPieces(input, options)].join('\n');
}
