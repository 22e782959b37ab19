import { once } from 'node:events';
import { createServer } from 'node:http';

/** Serves `answer(url, request)`, which gives `[status, body, headers]` or nothing ever. `seen` has each URL. */
export async function mock(context, answer) {
  const seen: URL[] = [];
  const server = createServer((request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    seen.push(url);
    const [status, body, headers] = answer(url, request) ?? [];
    if (status) response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, seen, server };
}

export async function pagesOf(store, service?: string) {
  const pages = [];
  for (let cursor; pages.length === 0 || cursor !== undefined;) {
    const page = await store.search({ service, cursor });
    pages.push(page.runs);
    cursor = page.next;
  }
  return pages;
}
