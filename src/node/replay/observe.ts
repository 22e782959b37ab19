import type { JsonObject } from '../../json/values.ts';
import { Encoder } from '../runtime/encoder.ts';
import { comparable, LineValues, type Stored } from './stored.ts';

/** Only a value that was recorded whole is compared, so one beyond this differs anyway. */
const MAX_VALUES = 1e6;

/** A live value as the tracer would have recorded it. */
export function observe(value: unknown): Stored {
  const encoder = new Encoder(MAX_VALUES);
  const json = encoder.encode(value, '', 'value');
  const line = JSON.parse(`{"json":{"value":${json}${encoder.annotations.endOfLine()}`) as JsonObject;
  return comparable(new LineValues(line).at(['value']));
}
