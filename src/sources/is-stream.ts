/** A response that is still open after so many milliseconds is a stream, unless it has poured in so many bytes. */
const PATIENCE = 400;
const OPENING_SIZE = 1 << 20;
const LINE_FEED = 10;

export function isEventStream({ headers }: Response): boolean {
  return /^text\/event-stream/i.test(headers.get('content-type') ?? '');
}

export function isFile({ headers }: Response): boolean {
  return ['content-length', 'last-modified', 'etag'].some((name) => headers.has(name));
}

/** Tells a response that is written as things happen from a download. It reads a copy, which it takes at once. */
export async function isStream(response: Response): Promise<boolean> {
  const { headers } = response;
  if (isFile(response)) return false;
  if (isEventStream(response)) return true;
  const isLines = /ndjson|jsonl|json-?lines|stream\+json/i.test(headers.get('content-type') ?? '');
  const probe = response.clone().body?.getReader();
  const wait = (): Promise<undefined> => new Promise((resume) => setTimeout(resume, PATIENCE));
  let deadline = isLines ? wait() : undefined;
  let endsLine = false;
  try {
    for (let size = 0; probe !== undefined && size < OPENING_SIZE; deadline ??= wait()) {
      const next = await (deadline === undefined ? probe.read() : Promise.race([probe.read(), deadline]));
      if (next === undefined) return isLines || endsLine;
      if (next.done) return false;
      size += next.value.length;
      endsLine = next.value.at(-1) === LINE_FEED;
    }
    return isLines && probe !== undefined;
  } catch {
    return isLines;
  } finally {
    probe?.cancel().catch(() => undefined);
  }
}
