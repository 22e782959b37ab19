import { isObject } from '../json/values.ts';

/**
 * A line that is about the stream, and no record of a log. With these, one stream or file carries several logs at
 * once, in any formats. `start`, `ready` and `end` are for a viewer that follows a server; a file has no use for them.
 */
export type Marker =
  /** The records that follow belong to the log of this name, which may have begun earlier. */
  | { $traceglass: 'source'; name: string }
  /** The current log has ended. */
  | { $traceglass: 'close' }
  /** Part of the current log could not be read. */
  | { $traceglass: 'problem'; message: string; unreadable?: number }
  /** All that came before is void. What follows, up to `ready`, was there already and is read as a file is. */
  | { $traceglass: 'start' }
  | { $traceglass: 'ready' }
  /** There will be no more, so there is no point in connecting again. */
  | { $traceglass: 'end' };

/** Its other fields may be anything. */
export function isMarker(record: unknown): record is Marker {
  return isObject(record) && typeof record.$traceglass === 'string';
}
