const CHUNKS_AHEAD = 256;

/** A body that breaks discards all that has come but not been read. This one gives that first, and then breaks. */
export function readAhead(response: Response): Response {
  // Some browsers give a 204 an empty body, which a new response may not have.
  const reader = response.status === 200 ? response.body?.getReader() : undefined;
  if (reader === undefined) return response;
  const read = (): Promise<ReadableStreamReadResult<Uint8Array>> => {
    const next = reader.read();
    next.catch(() => undefined);
    return next;
  };
  const ahead = Array.from({ length: CHUNKS_AHEAD }, read);
  const source: UnderlyingDefaultSource<Uint8Array> = {
    async pull(controller) {
      ahead.push(read());
      const chunk = (await ahead.shift())?.value;
      if (chunk === undefined) controller.close();
      else controller.enqueue(chunk);
    },
    cancel: () => reader.cancel(),
  };
  return new Response(new ReadableStream(source, { highWaterMark: 0 }), response);
}
