import { pageOf } from './page.ts';

export interface ViewerPageOptions {
  /** What the viewer reads: a path on the page's own origin, or a whole URL, `ws:` included. */
  src?: string;
  /** In place of `src`: the description of a store on the page's own origin. */
  store?: object;
  title?: string;
  /** The id of the format to read it as, instead of detecting that. */
  format?: string;
  /** Shows credentials on screen. */
  reveal?: boolean;
}

/** The page of a report around a source instead of a trace, with every reader. It may connect to no other origin. */
export async function viewerPage({
  src,
  store,
  title = 'Traceglass',
  format,
  reveal,
}: ViewerPageOptions): Promise<string> {
  const kit = await (await import('../lazy/viewer-kit.ts')).load();
  const extras = await (await import('../lazy/viewer-extras.ts')).load();
  return pageOf(kit, {
    title,
    attributes: { src, format, reveal: reveal ? '' : undefined },
    connect: src !== undefined && URL.canParse(src) ? new URL(src).origin : "'self'",
    contents: { extras, store },
  });
}
