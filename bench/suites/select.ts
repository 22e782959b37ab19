import { measure, type Rig } from '../rig.ts';
import { median, within, type Result } from '../table.ts';

const SELECT_ROUNDS = 5;

export default async function* select(rig: Rig): AsyncGenerator<Result> {
  const timeAt = (events: number): Promise<number> =>
    rig.inPage('traceglass', async (page) => {
      await measure(page, 'paint', 'trace-sequence', rig.input('openai-chat', events));
      return median(await measure(page, 'select', 100));
    });
  const large: number[] = [];
  const small: number[] = [];
  for (let round = 0; round < SELECT_ROUNDS; round++) {
    large.push(await timeAt(100_000));
    small.push(await timeAt(1000));
  }
  yield within('Select a row at 100,000 events', median(large), 'at 1,000:', median(small), 1.5);
}
