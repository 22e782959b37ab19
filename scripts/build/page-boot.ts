// Runs in the browser, as the one plain script of a report. It unpacks the viewer, its trace and, on first use, each
// lazy part. The page's policy has the hash of every script, so nothing else can be run this way.
import { nextSlice } from '../../components/internal/in-slices.ts';
import type { Tariff } from '../../src/analysis/tariff.ts';
import type { PageContents, Tariffs, ViewerKit } from '../../src/report/kit.ts';
import type { Load, LoadedScript, TrustedTypes } from './lazy-loader.ts';

/** Characters of base64: a multiple of four. */
const PIECE = 1 << 17;

const { trustedTypes } = globalThis as { trustedTypes?: TrustedTypes };
const policy = trustedTypes?.createPolicy('traceglass', { createScript: (own: string) => own });

function dataOf<Data>(id: string): Data {
  const script = document.getElementById(id);
  // The parser leaves no sibling after the element in which a file was cut off.
  if (!script?.nextSibling) throw new Error('The file is incomplete.');
  return JSON.parse(script.textContent) as Data;
}

/** A piece at a time, so that a large trace does not freeze the page. */
async function unpack(packed: string): Promise<string> {
  let start = 0;
  const pieces = new ReadableStream<BufferSource>({
    async pull(stream) {
      if (start > 0) await nextSlice();
      const binary = atob(packed.slice(start, (start += PIECE)));
      const bytes = new Uint8Array(binary.length);
      for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
      stream.enqueue(bytes);
      if (start >= packed.length) stream.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream('gzip')).pipeThrough(new TextDecoderStream()).getReader();
  const read = (): Promise<ReadableStreamReadResult<string>> =>
    reader.read().catch(() => Promise.reject(new Error('The file is damaged.')));
  let text = '';
  for (let next = await read(); !next.done; next = await read()) text += next.value;
  return text;
}

function pricesOf(tariffs: Tariffs): object {
  const byModel = new Map(tariffs);
  const tariffOf = (model: string, time = Infinity): Tariff | undefined => {
    const changes = byModel.get(model);
    return (changes?.findLast(([since]) => since <= time) ?? changes?.[0])?.[1];
  };
  return { tariffOf };
}

async function start(viewer: Element): Promise<void> {
  const kit = dataOf<ViewerKit>('kit');
  const { trace, tariffs = [], extras, store } = dataOf<PageContents>('contents');
  const scripts = { ...kit.scripts, ...extras };
  const run: Load = async (file) => {
    const packed = scripts[file]?.packed;
    if (file === 'traceglass-viewer-kit.js') return { load: () => kit };
    if (file === 'traceglass-prices.js' && packed === undefined) return pricesOf(tariffs);
    if (packed === undefined) throw new Error(`A report does not hold ${file}.`);
    const source = await unpack(packed);
    const script: LoadedScript = document.createElement('script');
    script.traceglassLoad = (part) => load(part);
    script.text = policy?.createScript(source) ?? source;
    document.head.append(script);
    script.remove();
    return script.traceglassExports ?? {};
  };
  const modules = new Map<string, Promise<object>>();
  const load: Load = (file) => modules.get(file) ?? (modules.set(file, run(file)), load(file));
  if (trace !== undefined) Object.assign(viewer, { data: await unpack(trace) });
  if (store !== undefined) Object.assign(viewer, { store });
  await load('traceglass.js');
}

addEventListener('DOMContentLoaded', () => {
  const viewer = document.querySelector('trace-viewer');
  if (viewer === null) return;
  start(viewer).catch((error: unknown) => {
    const textContent = `This trace cannot be shown. ${error instanceof Error ? error.message : ''}`;
    viewer.replaceWith(Object.assign(document.createElement('p'), { role: 'alert', textContent }));
  });
});
