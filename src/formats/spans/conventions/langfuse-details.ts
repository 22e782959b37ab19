// The usage and cost details of a Langfuse observation, which its SDKs also write as span attributes.
import { amountOf, type JsonObject } from '../../../json/values.ts';
import { usageOf, type Usage } from '../../../model/usage.ts';
import { readUsage } from '../../messages/usage.ts';

/** Langfuse prices each key apart, so `input` leaves out cached tokens, unless the total shows that it does not. */
export function detailedUsage(details: JsonObject | undefined): Usage | undefined {
  if (details?.input === undefined && details?.output === undefined) return readUsage(details);
  const counts = { input: 0, cachedInput: 0, cacheWrite: 0, output: 0, reasoning: 0 };
  for (const key in details) {
    const count = amountOf(details[key]);
    if (count === undefined || key === 'total') continue;
    if (key.includes('cache')) {
      counts.input += count;
      counts[/creat|write/.test(key) ? 'cacheWrite' : 'cachedInput'] += count;
    } else if (key.includes('reasoning') || key.includes('thought')) {
      counts.output += count;
      counts.reasoning += count;
    } else if (key.includes('input')) counts.input += count;
    else if (key.includes('output')) counts.output += count;
  }
  const total = amountOf(details.total) ?? Infinity;
  const input = amountOf(details.input) ?? 0;
  const output = amountOf(details.output) ?? 0;
  if (input + counts.output === total) counts.input = input;
  else if (counts.input + output === total) counts.output = output;
  else if (input + output === total) Object.assign(counts, { input, output });
  return usageOf(counts);
}

export function detailedCost(details: JsonObject | undefined): number | undefined {
  if (details === undefined) return undefined;
  return (
    amountOf(details.total) ??
    amountOf(Object.values(details).reduce((sum: number, cost) => sum + (amountOf(cost) ?? 0), 0))
  );
}
