import { generatedFormats } from '../generators.ts';
import { measure, type Rig } from '../rig.ts';
import { median, within, type Result } from '../table.ts';

export default async function* read(rig: Rig, wanted: readonly string[]): AsyncGenerator<Result> {
  const named = generatedFormats.filter((format) => wanted.includes(format));
  for (const format of named.length > 0 ? named : generatedFormats) {
    const timesAt = async (events: number, rounds: number): Promise<[ours: number, floor: number]> => {
      const { ours, floor } = await rig.inPage('traceglass', (page) =>
        measure(page, 'read', rig.input(format, events), rounds),
      );
      return [median(ours), median(floor)];
    };
    const [small, smallFloor] = await timesAt(10_000, 15);
    const [large, largeFloor] = await timesAt(100_000, 5);
    const result = within(`Read ${format}, 100,000 events`, large, '`JSON.parse`', largeFloor, 1.5);
    const atSmall = `${(small / smallFloor).toFixed(2)}x at 10,000, in 1/${(large / small).toFixed(0)} of the time`;
    yield { ...result, ratio: `${result.ratio} (${atSmall})` };
  }
}
