import type { Mask } from '../../src/view/masked-places.ts';
import type { Lens } from './lens.ts';

/** No event has this key, and a replay leaves alone whatever has a negative one. */
const NO_EVENT = -2;

/** Masks a part of an event that is too large to mask whole. Unlike `lens.mask`, it knows the run's secret files. */
export function textMask(lens: Lens): Mask {
  return (text) => lens.see({ kind: 'reasoning', key: NO_EVENT, record: NO_EVENT, text }).text;
}
