import { TraceError } from '../model/error.ts';
import { isFile, isStream } from './is-stream.ts';
import { readAhead } from './read-ahead.ts';
import { pump, type Source, type SourceSink } from './source.ts';

/** A query or user name may be a credential. */
function labelOf(url: string): string {
  if (/^(?:data|blob):/i.test(url)) return 'the embedded data';
  return url.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//');
}

async function follow(url: string, sink: SourceSink, signal: AbortSignal, response?: Response): Promise<void> {
  const live = sink.goLive();
  await (await import('../lazy/live.ts')).follow(url, live, signal, response);
}

async function download(url: string, sink: SourceSink, signal: AbortSignal): Promise<void> {
  if (new URL(url, document.baseURI).protocol === 'file:') {
    throw new TraceError(
      'A page opened from a file may not read other files. Put the log in a <script type="application/json"> inside the element, or serve the folder over HTTP.',
    );
  }
  let response = await fetch(url, { signal }).catch((cause: unknown) => {
    throw new TraceError(
      'The request failed. The server may be down, or may not allow this page to read from it (CORS).',
      { cause },
    );
  });
  if (!response.ok) throw new TraceError(`The server answered ${`${response.status} ${response.statusText}`.trim()}.`);
  const isLive = isStream(response);
  if (!isFile(response)) response = readAhead(response);
  if (await isLive) return follow(url, sink, signal, response);
  // The length of a compressed body says nothing of what it unpacks to.
  const length = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
  sink.opened(length > 0 ? length : undefined);
  if (response.body !== null) await pump(response.body, sink, signal);
}

export function urlSource(url: string): Source {
  const live = /^wss?:/i.test(url);
  const read = live ? follow : download;
  return { label: labelOf(url), live, canStop: !live, read: (sink, signal) => read(url, sink, signal) };
}
