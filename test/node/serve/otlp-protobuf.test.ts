import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import fc from 'fast-check';
import { TraceError } from '../../../src/model/error.ts';
import { decodeTraces } from '../../../src/node/serve/otlp-protobuf.ts';
import { check } from '../read/chunks.ts';

function nested(fields: number[], fill: (writer: BinaryWriter) => void) {
  const writer = new BinaryWriter();
  for (const field of fields) writer.tag(field, WireType.LengthDelimited).fork();
  fill(writer);
  fields.forEach(() => writer.join());
  return writer.finish();
}

const request = nested([1, 2, 2], (span) => {
  span.tag(2, WireType.LengthDelimited).bytes(Uint8Array.of(10, 255));
  span.tag(99, WireType.Varint).int32(1);
  span.tag(7, WireType.Bit64).fixed64(1_800_000_000_000_000_001n);
});

test('times keep their digits, ids become hex and unknown fields are skipped', () => {
  const spans = [{ spanId: '0aff', startTimeUnixNano: '1800000000000000001' }];
  assert.deepEqual(decodeTraces(request), { resourceSpans: [{ scopeSpans: [{ spans }] }] });
});

test('a request that is cut off is refused', () => {
  for (let length = 1; length < request.length; length++)
    assert.throws(() => decodeTraces(request.subarray(0, length)), TraceError);
});

test('values nest to any depth', () => {
  assert.ok(decodeTraces(nested([1, 1, 1, 2, ...Array(6000).fill([5, 1]).flat()], () => {})).resourceSpans);
});

test('damaged bytes give a request or a TraceError', () => {
  check(
    fc.property(fc.array(fc.tuple(fc.nat(request.length - 1), fc.nat(255))), (changes) => {
      const bytes = request.slice();
      for (const [at, byte] of changes) bytes[at] = byte;
      try {
        decodeTraces(bytes);
      } catch (error) {
        assert.ok(error instanceof TraceError);
      }
    }),
  );
});
