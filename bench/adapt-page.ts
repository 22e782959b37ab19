import { openTelemetrySpanAdapter } from '@evilmartians/agent-prism-data';
import { readTrace } from '../src/read-trace.ts';

interface PrismSpan {
  children?: PrismSpan[];
}

// Its declarations do not resolve under Node's rules for modules.
const prism = openTelemetrySpanAdapter as { convertRawDocumentsToSpans(document: unknown): PrismSpan[] };

function spansInPrism(roots: PrismSpan[]): number {
  const all = [...roots];
  for (const { children = [] } of all) all.push(...children);
  return all.length;
}

/** Counting what was built is not timed. */
async function time<Built>(build: () => Built, count: (built: Built) => number, least: number): Promise<number> {
  await new Promise((resume) => setTimeout(resume, 50));
  const start = performance.now();
  const built = build();
  const taken = performance.now() - start;
  if (count(built) < least) throw new Error(`Only ${count(built)} of ${least} spans were read`);
  return taken;
}

export async function adapt(url: string, spans: number, rounds: number): Promise<{ ours: number[]; theirs: number[] }> {
  const parsed: unknown = await (await fetch(url)).json();
  const times = { ours: [] as number[], theirs: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    times.theirs.push(await time(() => prism.convertRawDocumentsToSpans(parsed), spansInPrism, spans));
    times.ours.push(
      await time(
        () => readTrace(parsed),
        ({ runs }) => runs.flatMap(({ events }) => events).filter(({ kind }) => kind === 'span').length,
        spans,
      ),
    );
  }
  return times;
}

Object.assign(globalThis, { adapt });
