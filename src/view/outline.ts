import type { EventKey, TraceEvent } from '../model/events.ts';

/** A run's events as one view lists them, depth first. A position in the list is a place. */
export interface Outline {
  readonly length: number;
  eventAt(place: number): TraceEvent | undefined;
  /** The place that stands for an event, or -1. */
  placeOf(key: EventKey | undefined): number;
  /** A place with those nested under it. */
  sizeAt(place: number): number;
  /** Takes in the events that the run has gained. Returns false, having changed nothing, if it must be built anew. */
  grow(): boolean;
}
