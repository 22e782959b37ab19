import { urlSource } from '../../src/sources/url.ts';
import type { LoadOptions } from './load.ts';
import { TraceLoader } from './loader.ts';

/** The loaders of URLs that elements in the page are showing, so that each is fetched and read once. */
const shared = new Map<string, TraceLoader>();

export function ownLoader(url: string, options: LoadOptions): TraceLoader {
  const loader = new TraceLoader(options);
  loader.setSource(urlSource(url));
  return loader;
}

export function sharedLoader(url: string, options: LoadOptions): TraceLoader {
  if (options.formats !== undefined) return ownLoader(url, options);
  const key = `${options.format ?? ''} ${options.maxEvents} ${URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : url}`;
  const known = shared.get(key);
  // A failure, or a load that was stopped, is worth another try.
  if (known !== undefined && known.error === undefined && !known.isPartial && known.connection?.state !== 'ended')
    return known;
  const loader = ownLoader(url, options);
  shared.set(key, loader);
  return loader;
}

/** Later elements will fetch the URL anew. */
export function stopSharing(loader: TraceLoader): void {
  for (const [key, known] of shared) if (known === loader) shared.delete(key);
}
