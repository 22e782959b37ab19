import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTrace, TraceError } from '../../src/index.ts';
import { refundAgent } from '../logs/refund-agent.ts';

export interface Sample {
  name: string;
  bytes: Uint8Array;
  /** For an export, whose trace names the format of the log that it was made from. */
  format?: string;
}

function filesIn(folder: string): Sample[] {
  return (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter((entry) => entry.isFile() && !entry.name.endsWith('.golden.txt'))
    .map(({ name }) => ({ name, bytes: readFileSync(join(folder, name)) }));
}

export function demoSamples(): Sample[] {
  return filesIn('demo/examples').map((sample) =>
    sample.name.endsWith('.export.json') ? { ...sample, format: 'traceglass' } : sample,
  );
}

/** The trace of spans that the stories of elements show. */
export function madeSamples(): Sample[] {
  return [{ name: 'refund-agent.otlp.json', bytes: Buffer.from(JSON.stringify(refundAgent())) }];
}

/** The logs that are detected as a format: the given examples, then its fixtures, clean and long ones first. */
export function samplesOf(format: string, examples: Sample[]): Sample[] {
  const ranked = (samples: Sample[]): Sample[] =>
    samples
      .flatMap((sample) => {
        try {
          const { format: detected, diagnostics, runs } = readTrace(sample.bytes);
          return (sample.format ?? detected) === format
            ? { sample, problems: diagnostics.length, events: runs[0]?.events.length ?? 0 }
            : [];
        } catch (error) {
          // A fixture may be there to be refused.
          if (error instanceof TraceError) return [];
          throw error;
        }
      })
      .sort((left, right) => left.problems - right.problems || right.events - left.events)
      .map(({ sample }) => sample);
  return [...ranked(examples), ...ranked(filesIn(join('test/fixtures', format)))];
}
