import type { EventKey, SpanEvent, TraceEvent } from '../model/events.ts';

function firstLine(text: string | undefined): string {
  return /\S.*/.exec(text ?? '')?.[0].trimEnd() ?? '';
}

function endOf({ time, duration = 0 }: SpanEvent): number {
  return time === undefined ? Number.MAX_VALUE : time + Math.max(0, duration);
}

/** The failed spans that a conversation does not tell of, as they ended. An error that only passed upwards counts once. */
export function untoldFailures(events: readonly TraceEvent[]): SpanEvent[] {
  const failed = events.filter((event): event is SpanEvent => event.kind === 'span' && event.isError === true);
  if (failed.length === 0) return failed;
  const told = new Set<EventKey | undefined>();
  const toldByTool = new Set<string>();
  for (const event of events) {
    if (!event.isError || event.kind === 'span') continue;
    if (event.span !== undefined) told.add(event.span);
    if (event.kind === 'tool_result') toldByTool.add(firstLine(event.text));
  }
  const byKey = new Map(failed.map((span) => [span.key, span]));
  for (const span of failed) {
    const message = firstLine(span.error);
    if (span.type === 'tool' && toldByTool.has(message)) told.add(span.key);
    const parent = span.parent === undefined ? undefined : byKey.get(span.parent);
    if (parent !== undefined && [message, ''].includes(firstLine(parent.error))) told.add(parent.key);
  }
  return failed.filter(({ key }) => !told.has(key)).sort((left, right) => endOf(left) - endOf(right));
}

/** A conversation with those failures put in by time. `eventOf` gives undefined for an item that none may go before. */
export function withUntoldFailures<Item>(
  items: readonly Item[],
  all: readonly TraceEvent[],
  eventOf: (item: Item) => TraceEvent | undefined,
  itemOf: (span: SpanEvent) => Item,
): readonly Item[] {
  const pending = untoldFailures(all).reverse();
  if (pending.length === 0) return items;
  const merged: Item[] = [];
  for (const item of items) {
    const time = eventOf(item)?.time ?? -Infinity;
    for (let span = pending.at(-1); span !== undefined && endOf(span) < time; span = pending.at(-1))
      merged.push(itemOf(pending.pop() ?? span));
    merged.push(item);
  }
  return merged.concat(pending.reverse().map(itemOf));
}
