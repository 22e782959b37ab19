// The model itself, as `-f json` writes it.
import { asList, asNumber, asString, isObject, type JsonObject } from '../../json/values.ts';
import { TraceError } from '../../model/error.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { MODEL_VERSION, type Run } from '../../model/trace.ts';
import type { Format } from '../../read/format.ts';
import { isExport, isRun, traceglassDetector } from './detect.ts';
import { damageInRun, isDiagnostic } from './schema.ts';

function* adoptRuns(builder: TraceBuilder, runs: unknown[], firstPosition: number): Steps {
  for (const [index, run] of runs.entries()) {
    const place = yield* damageInRun(run);
    if (place === undefined) builder.adoptRun({ ...(run as Run), records: asList((run as JsonObject).records) });
    else
      builder.diagnose({
        message: `Run ${firstPosition + index} of the export is damaged at ${place.join('.') || 'its start'}, and was skipped.`,
      });
    if (isDue()) yield;
  }
}

function read(builder: TraceBuilder, record: unknown): boolean {
  if (isRun(record)) builder.perform(adoptRuns(builder, [record], builder.trace.runs.length + 1));
  if (!isExport(record)) return isRun(record);
  const { version = MODEL_VERSION } = record;
  if (version !== MODEL_VERSION) {
    throw new TraceError(
      `This export has version ${asNumber(version) ?? 'unknown'}, and this Traceglass reads version ${MODEL_VERSION}. Upgrade Traceglass to open it.`,
    );
  }
  builder.trace.format = asString(record.format) ?? builder.trace.format;
  for (const diagnostic of asList(record.diagnostics)) if (isDiagnostic(diagnostic)) builder.diagnose(diagnostic);
  for (const wrapper of asList(record.wrappers)) if (isObject(wrapper)) builder.trace.wrappers.push(wrapper);
  builder.perform(adoptRuns(builder, asList(record.runs), 1));
  return true;
}

export const traceglass: Format = {
  ...traceglassDetector,
  createReader: (builder) => ({ read: (record) => read(builder, record) }),
};
