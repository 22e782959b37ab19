import { stringifyJson } from '../../../src/json/stringify.ts';
import type { Part, TraceEvent } from '../../../src/model/events.ts';
import type { Run, Trace } from '../../../src/model/trace.ts';
import type { Usage } from '../../../src/model/usage.ts';

function usageText(usage: Usage | undefined) {
  const counts = Object.entries(usage ?? {}).filter(([, count]) => count !== 0);
  return usage && `(${counts.map(([name, count]) => `${name} ${count}`).join(', ')})`;
}

function fields(values: object) {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([name, value]) => (value === true ? ` ${name}` : ` ${name}=${String(value)}`))
    .join('');
}

function partText(part: Part) {
  if (part.type === 'unknown') return `<unknown ${stringifyJson(part.value)}>`;
  const { type, data, ...rest } = part;
  return `<${type}${fields({ ...rest, base64: data?.length })}>`;
}

/** What an event says, on one line. */
export function gist(event: TraceEvent): string {
  const text = 'text' in event ? stringifyJson(event.text) : '';
  switch (event.kind) {
    case 'message':
      return `${event.role} ${text}`;
    case 'reasoning':
      return `reasoning ${text}`;
    case 'tool_call':
      return `call ${event.name} ${stringifyJson(event.args)}`;
    case 'tool_result':
      return `result ${event.name || '?'} ${text}`;
    case 'step':
      return `step ${event.type} ${text}`;
    case 'span':
      return `span ${event.type} ${stringifyJson(event.name)}`;
    case 'output':
      return `${event.stream} ${text}`;
    case 'file_change':
      return `file ${event.change} ${event.path}`;
    case 'unknown':
      return `unknown ${event.label} ${stringifyJson(event.value)}`;
  }
}

const IN_GIST = [
  'kind',
  'key',
  'role',
  'text',
  'name',
  'args',
  'type',
  'data',
  'label',
  'value',
  'stream',
  'change',
  'path',
];
const AS_JSON = ['error', 'input', 'output', 'attributes', 'logs', 'diff', 'before', 'content', 'chunks'];
const MAX_JSON_LENGTH = 160;

function detailText(name: string, value: unknown) {
  if (value === undefined) return undefined;
  if (name === 'restatedUsage') return usageText(value as Usage);
  if (!AS_JSON.includes(name)) return value;
  const json = stringifyJson(value);
  return json.length > MAX_JSON_LENGTH ? `${json.slice(0, MAX_JSON_LENGTH)}… (${json.length})` : json;
}

function eventLine(event: TraceEvent) {
  const { record, merged = [], parts = [], usage, note, ...rest } = event;
  const others = Object.entries(rest)
    .filter(([name]) => !IN_GIST.includes(name))
    .map(([name, value]) => [name, detailText(name, value)] as const);
  const details = {
    ...Object.fromEntries(others.sort(([left], [right]) => left.localeCompare(right))),
    note: note && stringifyJson(note),
    usage: usageText(usage),
    from: [record, ...merged].join('+'),
  };
  return `  ${event.key} ${[gist(event), ...parts.map(partText)].join(' ')} |${fields(details)}`;
}

function runLines({ id, name, system, meta, usage, origin, events, attempts, agents, errors, records, ...rest }: Run) {
  const start = origin === undefined ? undefined : new Date(origin).toISOString();
  return [
    `run ${id} ${stringifyJson(name)}${fields({ ...rest, start, usage: usageText(usage), records: records.length })}`,
    ...(system === null ? [] : [`  system ${stringifyJson(system)}`]),
    ...(meta === undefined ? [] : [`  meta ${stringifyJson(meta)}`]),
    ...events.map(eventLine),
    ...(errors.length === 0 ? [] : [`  errors ${errors.join()}`]),
    ...attempts.map(({ number, ...attempt }) => `  attempt ${number}${fields(attempt)}`),
    ...agents.map((agent) => `  agent${fields(agent)}`),
  ];
}

/** A trace as text for people to check. `from` lists the records behind an event. */
export function dump(trace: Trace): string {
  const lines = [
    `format ${trace.format}`,
    ...trace.diagnostics.map(({ message }) => `diagnostic ${message}`),
    ...trace.wrappers.map((wrapper) => `wrapper ${stringifyJson(wrapper)}`),
    ...trace.runs.flatMap(runLines),
  ];
  return `${lines.join('\n')}\n`;
}
