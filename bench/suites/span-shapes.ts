import { readTrace } from '../../src/read-trace.ts';
import { formatInteger } from '../../src/view/quantities.ts';
import { exportOf, spanShapes } from '../span-shapes.ts';
import { within, type Result } from '../table.ts';

const [FEW, MANY] = [10_000, 100_000];
/** Work that grew with the square would take ten times as long. A larger heap costs something even when it does not. */
const GOAL = 3;

/** Reads so many spans, as exports of `size` spans each. */
function timeToRead(make: (count: number) => object[], size: number): number {
  const input = exportOf(make(size));
  const start = performance.now();
  for (let read = 0; read < MANY; read += size) {
    const records = readTrace(input).runs.reduce((sum, run) => sum + run.records.length, 0);
    if (records !== size) throw new Error(`${records} of ${size} spans were read`);
  }
  return performance.now() - start;
}

export default function* growth(): Generator<Result> {
  for (const [name, make] of Object.entries(spanShapes)) {
    const inPieces = timeToRead(make, FEW);
    const work = `Read ${formatInteger(MANY)} parsed spans in Node: ${name}`;
    yield within(work, timeToRead(make, MANY), `${formatInteger(FEW)}, ${MANY / FEW} times over`, inPieces, GOAL);
  }
}
