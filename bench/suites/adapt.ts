import { measure, type Rig } from '../rig.ts';
import { fasterThan, median, type Result } from '../table.ts';

export default async function* adapt(rig: Rig): AsyncGenerator<Result> {
  const { ours, theirs } = await rig.inPage('traceglass', (page) =>
    measure(page, 'adaptOtlp', rig.input('otlp', 100_000), 5),
  );
  yield fasterThan('Parsed OTLP to the model, 100,000 spans', median(ours), 'agent-prism-data', median(theirs), 2);
}
