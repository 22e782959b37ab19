import { formatInteger } from '../../src/view/quantities.ts';
import { measure, type Rig } from '../rig.ts';
import { fasterThan, median, type Result } from '../table.ts';

const PAINT_GOALS = [
  { events: 1000, goal: 5, rounds: 7 },
  { events: 10_000, goal: 30, rounds: 5 },
  { events: 100_000, goal: 100, rounds: 3 },
];
const MAX_ELEMENTS = 1500;

export default async function* paint(rig: Rig): AsyncGenerator<Result> {
  const warmUp = rig.input('openai-chat', 200);
  for (const { events, goal, rounds } of PAINT_GOALS) {
    const input = rig.input('openai-chat', events);
    for (const isWarm of [false, true]) {
      const ours: number[] = [];
      const whole: number[] = [];
      const theirs: number[] = [];
      for (let round = 0; round < rounds; round++) {
        await rig.inPage('traceglass', async (page) => {
          if (isWarm) await measure(page, 'paint', 'trace-sequence', warmUp);
          const painted = await measure(page, 'paint', 'trace-sequence', input);
          ours.push(painted.time);
          whole.push(painted.whole);
        });
        await rig.inPage('mermaid', async (page) => {
          if (isWarm) await measure(page, 'paintMermaid', warmUp);
          theirs.push((await measure(page, 'paintMermaid', input)).time);
        });
      }
      const work = `Paint ${formatInteger(events)} events, ${isWarm ? 'second' : 'first'} diagram of the page`;
      const result = fasterThan(work, median(ours), 'mermaid', median(theirs), goal);
      yield { ...result, ours: `${result.ours} (all read: ${median(whole).toFixed(0)} ms)` };
    }
  }
  for (const tag of ['trace-sequence', 'trace-viewer']) {
    const { elements } = await rig.inPage('traceglass', (page) =>
      measure(page, 'paint', tag, rig.input('openai-chat', 100_000)),
    );
    const work = `DOM elements in \`<${tag}>\` at 100,000 events`;
    yield {
      work,
      ours: String(elements),
      other: '',
      ratio: '',
      goal: `under ${formatInteger(MAX_ELEMENTS)}`,
      met: elements < MAX_ELEMENTS,
    };
  }
}
