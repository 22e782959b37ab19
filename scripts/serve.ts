import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import getPort, { portNumbers } from 'get-port';
import sirv from 'sirv';

const HOST = '127.0.0.1';
const LAST_PORT = 65_535;
const DEMO = fileURLToPath(new URL('../demo/dist', import.meta.url));

export interface ServeOptions {
  /** The folder to serve; by default the built demo. */
  root?: string;
  /** The first port to try; by default any free one. */
  port?: number;
  /** Sent with every response, such as a content security policy. */
  headers?: Record<string, string>;
}

export interface StaticServer {
  /** Ends with a slash. */
  url: string;
  close: () => Promise<void>;
}

/** Serves a folder on loopback. */
export async function startServer({ root = DEMO, port, headers = {} }: ServeOptions = {}): Promise<StaticServer> {
  const sendFile = sirv(root, { dev: true });
  const server = createServer((request, response) => {
    // The demo's snippet names its examples, and is pasted into pages of other origins.
    if (root === DEMO) response.setHeader('Access-Control-Allow-Origin', '*');
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    sendFile(request, response);
  });
  const free = await getPort({ host: HOST, port: port ? portNumbers(port, LAST_PORT) : undefined });
  await once(server.listen(free, HOST), 'listening');
  return {
    url: `http://${HOST}:${free}/`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
