import { basename, resolve } from 'node:path';
import { builtInFormats } from '../../formats/index.ts';
import { TraceError } from '../../model/error.ts';
import { formatNamed } from '../../read/detect.ts';
import { redactorOf, type Redactor } from '../../redact/redactor.ts';
import { viewerPage } from '../../report/viewer-page.ts';
import { tell } from '../cli/messages.ts';
import { Masking } from './entries.ts';
import { checkPaths, followFiles, sendFiles } from './file-feed.ts';
import { originsOf, readingToken } from './guard.ts';
import { isWebAddress, JaegerFront } from './jaeger-front.ts';
import { openBrowser } from './open-browser.ts';
import { ViewerServer, type Site } from './server.ts';

const STOPPING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

interface ServerFlags {
  port: number;
  open: boolean;
  allowOrigin?: string[];
  provider?: string;
  redact: false | Redactor;
}

export interface ViewFlags extends ServerFlags {
  follow?: boolean;
  service?: string;
  days?: number;
}

export interface ServeFlags extends ServerFlags {
  append?: string;
}

function pageFor(title: string, { provider, redact }: ServerFlags): Site['page'] {
  const format = provider === undefined ? undefined : formatNamed(builtInFormats, provider).id;
  return (src) =>
    viewerPage({ src, title: redactorOf(redact)?.text(title) ?? title, format, reveal: redact === false });
}

/** A second signal finds no listener, and ends the process at once. */
function untilStopped(): Promise<void> {
  return new Promise((stopped) => {
    const stop = (): void => {
      for (const signal of STOPPING_SIGNALS) process.off(signal, stop);
      stopped();
    };
    for (const signal of STOPPING_SIGNALS) process.on(signal, stop);
  });
}

/** The address is the result, and goes to standard output with its token whole. */
async function run(
  site: Site,
  { port, open, allowOrigin = [], redact }: ServerFlags,
  describe: (origin: string) => string,
): Promise<void> {
  const access = { port, token: readingToken(process.env.TRACEGLASS_TOKEN), guests: originsOf(allowOrigin) };
  const server = await ViewerServer.start(site, access, (message) => tell(message, redact));
  const stopped = untilStopped();
  const forGuests = allowOrigin.length > 0 ? ' The second address is the src for the elements of your own page.' : '';
  // It holds only the user's own arguments and the server's address, which masking would make useless.
  tell(`${describe(server.origin)}${forGuests} Press Ctrl-C to stop.`, false);
  process.stdout.write(`${server.url}\n${allowOrigin.length > 0 ? `${server.feedUrl}\n` : ''}`);
  if (open) openBrowser(server.launchUrl, () => tell('No browser could be opened. Open the address above.', redact));
  await stopped;
  await server.close();
}

async function viewJaeger([address = '', ...others]: readonly string[], flags: ViewFlags): Promise<void> {
  if (others.length > 0 || flags.follow || flags.allowOrigin || flags.provider !== undefined)
    throw new TraceError(
      'The URL of a Jaeger goes by itself: with no other path, --follow, --allow-origin or --provider.',
    );
  const front = new JaegerFront(address, flags, new Masking(redactorOf(flags.redact)));
  await front.check();
  const site: Site = {
    page: (url) => viewerPage({ store: front.storeAt(url), title: 'Jaeger', reveal: flags.redact === false }),
    query: (path, parameters, response) => front.answer(path, parameters, response),
  };
  await run(site, flags, () => `Showing the Jaeger at ${front.url}.`);
}

export async function view(paths: readonly string[], flags: ViewFlags): Promise<void> {
  if (paths.some(isWebAddress)) return viewJaeger(paths, flags);
  if ((flags.service ?? flags.days) !== undefined)
    throw new TraceError('--service and --days are for the URL of a Jaeger.');
  const { follow = false, provider, redact } = flags;
  const page = pageFor(paths.map((path) => basename(resolve(path))).join(', '), flags);
  const options = { masking: new Masking(redactorOf(redact)), isForced: provider !== undefined };
  await checkPaths(paths, options, follow);
  const feed: Site['feed'] = (outlet) => (follow ? followFiles : sendFiles)(paths, options, outlet);
  await run({ page, feed, isLive: follow }, flags, () => `${follow ? 'Following' : 'Showing'} ${paths.join(', ')}.`);
}

export async function serve(flags: ServeFlags): Promise<void> {
  const { EVENTS_PATH, Receiver, TRACES_PATH } = await import('./receiver.ts');
  const { append, redact } = flags;
  const page = pageFor('Traceglass', flags);
  const masking = new Masking(redactorOf(redact));
  const receiver = new Receiver({
    masking,
    append,
    format: flags.provider,
    onFault: (message) => tell(message, redact),
  });
  const saving = append === undefined ? '' : ` Appending to ${append}${redact === false ? ', unredacted' : ''}.`;
  await run(
    { page, ...receiver.site },
    flags,
    (origin) => `Receiving OTLP at ${origin}${TRACES_PATH}, and other logs at ${origin}${EVENTS_PATH}.${saving}`,
  );
}
