import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { IdMap } from '../../../src/model/id-map.ts';
import { check } from '../read/chunks.ts';

it('an IdMap holds what a Map would', () => {
  const id = fc.string({ unit: fc.constantFrom('a', 'b', 'é'), maxLength: 5 });
  const changes = fc.array(fc.tuple(id, fc.nat(20)), { maxLength: 300, size: 'max' });
  check(
    fc.property(changes, (pairs) => {
      const [ours, plain] = [new IdMap<number>(), new Map<string, number>()];
      for (const [key, value] of pairs) {
        const earlier = plain.get(key);
        const stays = earlier !== undefined && earlier >= value;
        assert.equal(
          ours.add(key, value, (old, next) => old < next),
          stays ? earlier : undefined,
        );
        if (!stays) plain.set(key, value);
        if (value > 0) continue;
        ours.deleteWhere((held) => held < 3);
        for (const [each, held] of plain) if (held < 3) plain.delete(each);
      }
      for (const [key] of pairs) assert.equal(ours.get(key), plain.get(key));
      assert.equal(ours.size, plain.size);
    }),
  );
});
