import type { EventKey, TraceEvent } from '../model/events.ts';

/** A run's events as one view lists them, depth first. A position in the list is a place. */
export interface Outline {
  readonly length: number;
  eventAt(place: number): TraceEvent | undefined;
  /** The place that stands for an event, or -1. */
  placeOf(key: EventKey | undefined): number;
  /** A place with those nested under it. */
  sizeAt(place: number): number;
  /** Takes in the events that the run has gained. Returns false if it must be built anew, and can then only be shown. */
  grow(): boolean;
}

/** In order, the keys of the events whose rows lie from that of one event to that of another. */
export function keysBetween(outline: Pick<Outline, 'eventAt' | 'placeOf'>, one: EventKey, other: EventKey): EventKey[] {
  const ends = [outline.placeOf(one), outline.placeOf(other)];
  const [from, to] = [Math.min(...ends), Math.max(...ends)];
  const keys: EventKey[] = [];
  for (let place = from; place >= 0 && place <= to; place++) {
    const event = outline.eventAt(place) as TraceEvent;
    // A span's return is a second row with the same key.
    if (outline.placeOf(event.key) === place || outline.placeOf(event.key) < from) keys.push(event.key);
    const result = event.kind === 'tool_call' ? event.result : undefined;
    if (result !== undefined && outline.placeOf(result) === place) keys.push(result);
  }
  return keys.sort((left, right) => left - right);
}
