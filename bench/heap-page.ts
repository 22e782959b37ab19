// Runs in the browser. Each function loads a log, holds on to the outcome alone, and returns how many items that has.
import { TraceReader } from '../src/index.ts';

const held: unknown[] = [];

async function parse(url: string): Promise<number> {
  const text = await (await fetch(url)).text();
  const documents = text.includes('}\n{') ? text.split('\n').filter(Boolean) : [text];
  held.push(documents.map((document): unknown => JSON.parse(document)));
  return documents.length;
}

/** The reader is held too, as by an element, which may be given more. */
async function read(url: string): Promise<number> {
  const reader = new TraceReader();
  const body = (await fetch(url)).body?.getReader();
  for (let chunk = await body?.read(); chunk?.value !== undefined; chunk = await body?.read())
    reader.write(chunk.value);
  held.push(reader);
  return reader.end().runs.reduce((sum, { events }) => sum + events.length, 0);
}

Object.assign(globalThis, { holding: { parse, read } });
