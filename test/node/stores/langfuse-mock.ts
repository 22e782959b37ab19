// Written from Langfuse's API reference: version 4 has `v2/observations`, and version 3 has `traces`.
const GROUPS = {
  core: ['id', 'traceId', 'startTime', 'endTime', 'projectId', 'parentObservationId', 'type'],
  basic: ['name', 'level', 'statusMessage', 'environment', 'userId', 'sessionId', 'isRootObservation'],
  io: ['input', 'output'],
  metadata: ['metadata'],
  model: ['model'],
  usage: ['usageDetails'],
  trace_context: ['tags', 'release', 'traceName'],
};
export const AUTHORIZATION = `Basic ${btoa('public:secret')}`;
export const NOTE = 'word '.repeat(100);

const iso = (time) => new Date(time).toISOString();

export function observationsOf(traceId: string, start: number, generations = 1) {
  const shared = { traceId, traceName: `Task ${traceId}`, projectId: 'project', level: 'DEFAULT', userId: 'ada' };
  const root = { id: `${traceId}-root`, type: 'AGENT', name: 'agent', parentObservationId: null };
  return [
    { ...shared, ...root, isRootObservation: true, startTime: iso(start), endTime: iso(start + 1500) },
    ...Array.from({ length: generations }, (_, index) => ({
      ...shared,
      id: `${traceId}-${index}`,
      type: 'GENERATION',
      name: 'chat',
      parentObservationId: root.id,
      isRootObservation: false,
      startTime: iso(start + 1 + index),
      endTime: iso(start + 2 + index),
      input: JSON.stringify([{ role: 'user', content: `Question ${index}` }]),
      output: JSON.stringify({ role: 'assistant', content: `Answer ${index}` }),
      metadata: { note: NOTE },
      usageDetails: { input: 7, output: 3, total: 10 },
    })),
  ];
}

const newestFirst = (left, right) => right.startTime.localeCompare(left.startTime) || right.id.localeCompare(left.id);
const within = (time, from, to) => (!from || time >= from) && (!to || time < to);

function observations(all, query) {
  const limit = Number(query.limit ?? 50);
  if (limit > 1000) return [400, { message: 'Invalid request data' }];
  const after = query.cursor && JSON.parse(atob(query.cursor));
  const rows = all
    .filter((row) => !query.traceId || row.traceId === query.traceId)
    .filter((row) => query.isRootObservation !== 'true' || row.isRootObservation)
    .filter((row) => within(row.startTime, query.fromStartTime, query.toStartTime))
    .filter((row) => !after || newestFirst(after, row) < 0)
    .sort(newestFirst);
  const fields = ['core', ...(query.fields ?? 'basic').split(',')].flatMap((group) => GROUPS[group] ?? []);
  const cut = ([key, value]) => [key, query.expandMetadata?.split(',').includes(key) ? value : value.slice(0, 200)];
  const data = rows.slice(0, limit).map((row) => {
    const metadata = Object.fromEntries(Object.entries(row.metadata ?? {}).map(cut));
    return Object.fromEntries(fields.map((field) => [field, { ...row, metadata }[field] ?? null]));
  });
  const { startTime, id } = data.at(-1) ?? {};
  return [200, { data, meta: rows.length > limit ? { cursor: btoa(JSON.stringify({ startTime, id })) } : {} }];
}

function traces(all, query, id) {
  const roots = all.filter((row) => row.isRootObservation).sort(newestFirst);
  const traceOf = (root) => ({ id: root.traceId, name: root.traceName, timestamp: root.startTime, htmlPath: '/' });
  if (id !== undefined) {
    const root = roots.find(({ traceId }) => traceId === id);
    if (root === undefined) return [404, { message: `Trace ${id} not found within authorized project` }];
    return [200, { ...traceOf(root), scores: [], observations: all.filter(({ traceId }) => traceId === id) }];
  }
  const [page, limit] = [Number(query.page ?? 1), Number(query.limit ?? 50)];
  if (limit > 100) return [400, { message: 'Invalid request data' }];
  const rows = roots.filter(({ startTime }) => within(startTime, query.fromTimestamp, query.toTimestamp));
  const latency = (query.fields ?? 'metrics').includes('metrics') ? 1.5 : -1;
  const data = rows.slice((page - 1) * limit, page * limit).map((root) => ({ ...traceOf(root), latency }));
  return [200, { data, meta: { page, limit, totalItems: rows.length, totalPages: Math.ceil(rows.length / limit) } }];
}

export const langfuse = (version: 3 | 4, all) => (url, request) => {
  if (request.headers.authorization !== AUTHORIZATION) return [401, { message: 'Invalid credentials' }];
  const query = Object.fromEntries(url.searchParams);
  const [, isTraces, id] = /^\/api\/public\/(traces)(?:\/([^/]+))?$/.exec(url.pathname) ?? [];
  if (version === 3 && isTraces) return traces(all, query, id && decodeURIComponent(id));
  if (version === 4 && url.pathname === '/api/public/v2/observations') return observations(all, query);
  return [404, { message: 'Not found' }];
};
