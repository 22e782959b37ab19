import { BinaryReader } from '@bufbuild/protobuf/wire';
import { asList, asObject, asString, type JsonObject } from '../../json/values.ts';
import type { InputReader } from '../../read/input-reader.ts';
import { decodeTraces } from '../serve/otlp-protobuf.ts';
import type { Bytes } from './input-bytes.ts';

const TRACE_ID_DIGITS = 32;
const LENGTH_PREFIX = 4;

/** Takes the next export out of a file. It throws where the file ends too soon. */
type Framing = (reader: BinaryReader, file: Buffer) => Uint8Array;

const FRAMINGS: readonly Framing[] = [
  // The bodies of requests, end to end. Each field is an export in itself.
  (reader, file) => {
    const start = reader.pos;
    reader.skip(reader.tag()[1]);
    return file.subarray(start, reader.pos);
  },
  // Protobuf's own `writeDelimitedTo`.
  (reader) => reader.bytes(),
  // The Collector's file exporter.
  (reader, file) => {
    const start = reader.pos + LENGTH_PREFIX;
    reader.pos = start + file.readUInt32BE(reader.pos);
    if (reader.pos > file.length) throw new RangeError('The export is cut off.');
    return file.subarray(start, reader.pos);
  },
];

/** Metrics and logs are laid out alike, down to where a span has its trace's id. */
function holdsSpans({ resourceSpans }: JsonObject): boolean {
  return asList(resourceSpans)
    .flatMap((resource) => asList(asObject(resource)?.scopeSpans))
    .flatMap((scope) => asList(asObject(scope)?.spans))
    .some((span) => asString(asObject(span)?.traceId)?.length === TRACE_ID_DIGITS);
}

function fits(framing: Framing, file: Buffer): boolean {
  try {
    return holdsSpans(decodeTraces(framing(new BinaryReader(file), file)));
  } catch {
    return false;
  }
}

/** Reads a file of OTLP traces in protobuf. Returns false, having read nothing, if it is anything else. */
export async function readProtobuf(bytes: Bytes, reader: InputReader): Promise<boolean> {
  const file = Buffer.concat([...bytes.chunks(false)]);
  const framing = FRAMINGS.find((each) => fits(each, file));
  if (framing === undefined) return false;
  for (const frames = new BinaryReader(file); frames.pos < file.length;) {
    const start = frames.pos;
    let request: JsonObject;
    try {
      request = decodeTraces(framing(frames, file));
    } catch {
      reader.report({ message: `The protobuf is cut off or damaged after byte ${start}, and the rest was skipped.` });
      break;
    }
    reader.add(request);
    await reader.prepare(false);
  }
  return true;
}
