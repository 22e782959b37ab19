import assert from 'node:assert/strict';
import { stringifyJson } from '../../../src/json/stringify.ts';
import { isObject } from '../../../src/json/values.ts';
import type { Run, Trace } from '../../../src/model/trace.ts';
import { recordsIn } from '../../../src/read/framer.ts';
import { slotsOf } from './slots.ts';

export function assertLinksHold({ events, records, errors, attempts, toolCalls }: Run) {
  for (const [key, event] of events.entries()) {
    assert.equal(event.key, key);
    for (const index of [event.record, ...(event.merged ?? [])]) assert.ok(index in records);
    if ('text' in event) assert.equal(typeof event.text, 'string');
    if (event.time !== undefined) assert.ok(Number.isFinite(event.time));
    if (event.duration !== undefined) assert.ok(Number.isFinite(event.duration));
    if (event.parent !== undefined)
      assert.equal(events[event.parent]?.kind, event.kind === 'span' ? 'span' : 'tool_call');
    if (event.span !== undefined) assert.equal(events[event.span]?.kind, 'span');
    if (event.kind === 'span') assert.deepEqual([typeof event.id, typeof event.name], ['string', 'string']);
    if (event.kind !== 'tool_call' || event.result === undefined) continue;
    const result = events[event.result];
    assert.equal(result?.kind === 'tool_result' && result.call, key);
  }
  // A span, or what was lifted from it, may only repeat a failure that is listed.
  const failures = events.filter(({ isError }) => isError);
  const listed = failures.filter(
    ({ key, kind, span }) => errors.includes(key) || (kind !== 'span' && span === undefined),
  );
  assert.deepEqual(
    errors,
    listed.map(({ key }) => key),
  );
  assert.equal(errors.length > 0, failures.length > 0);
  assert.equal(toolCalls, events.filter(({ kind }) => kind === 'tool_call').length);
  for (const key of attempts.flatMap((attempt) => attempt.events)) assert.ok(key in events);
}

export function assertAccountedFor(sources: unknown[], { runs, wrappers }: Trace) {
  for (const { events, records, system } of runs) {
    const shown = new Set(events.flatMap(({ record, merged = [] }) => [record, ...merged]));
    for (const [index, record] of records.entries()) {
      const isSystemPrompt = isObject(record) && typeof record.content === 'string' && system?.includes(record.content);
      assert.ok(shown.has(index) || isSystemPrompt, `no event holds ${stringifyJson(record)}`);
    }
  }
  // A container is not kept whole, but something from inside each one must be.
  const kept = new Set([...runs.flatMap(({ records }) => records), ...wrappers].map((each) => stringifyJson(each)));
  for (const source of sources.flat()) {
    const inside = slotsOf([source]).map(([holder, key]) => holder[key]);
    const embedded = inside.flatMap((value) => (typeof value === 'string' ? (recordsIn(value)?.records ?? []) : []));
    const wrapped = inside.filter(isObject).map(({ error }) => ({ error }));
    const isKept = [...inside, ...embedded, ...wrapped].some((value) => kept.has(stringifyJson(value)));
    assert.ok(isKept, `nothing is left of ${stringifyJson(source)}`);
  }
}
