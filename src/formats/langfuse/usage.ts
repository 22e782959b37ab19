import { amountOf, asObject, type JsonObject } from '../../json/values.ts';
import { usageOf, type Usage } from '../../model/usage.ts';
import { objectIn, unlessZero } from '../platforms/fields.ts';
import { detailedCost, detailedUsage } from '../spans/conventions/langfuse-details.ts';

export function observationUsage(observation: JsonObject): Usage | undefined {
  const older = asObject(observation.usage);
  // Older observations may count characters, seconds or images.
  if ((older?.unit ?? 'TOKENS') !== 'TOKENS') return undefined;
  const detailed = unlessZero(detailedUsage(objectIn(observation.usageDetails)));
  if (detailed !== undefined) return detailed;
  const input = amountOf(older?.input ?? older?.promptTokens ?? observation.inputUsage ?? observation.promptTokens);
  const output = amountOf(
    older?.output ?? older?.completionTokens ?? observation.outputUsage ?? observation.completionTokens,
  );
  return input || output ? usageOf({ input, output }) : undefined;
}

export function observationCost(observation: JsonObject): number | undefined {
  const details = objectIn(observation.costDetails);
  return (
    amountOf(details?.total) ??
    amountOf(observation.totalCost) ??
    amountOf(observation.calculatedTotalCost) ??
    detailedCost(details)
  );
}
