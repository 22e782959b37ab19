// Langfuse's public API: https://api.reference.langfuse.com
import { asId, asNumber, asObject, isObject, type JsonObject } from '../../json/values.ts';
import { TraceError } from '../../model/error.ts';
import { parseTime } from '../../model/time.ts';
import { Api, listIn } from './api.ts';
import { cursorAfter, loadObservations, NAME, OBSERVATIONS } from './langfuse-observations.ts';
import { periodOf } from './period.ts';
import type { RunPage, RunStore, RunSummary, StoreOptions } from './store.ts';
import { Versions } from './versions.ts';

const TRACES = 'api/public/traces';
const PAGE = 50;

/** The period stays that of the first page, so that new traces do not push old ones onto the next. */
export interface LangfuseCursor {
  from: string;
  to: string;
  cursor?: string;
  page?: number;
}

function fromRoot(root: JsonObject): RunSummary {
  const id = asId(root.traceId) ?? '';
  const [start, end] = [parseTime(root.startTime), parseTime(root.endTime)];
  const duration = start === undefined || end === undefined ? undefined : end - start;
  return { id, name: asId(root.traceName) ?? asId(root.name) ?? id, start, duration, hasError: root.level === 'ERROR' };
}

function fromTrace(trace: JsonObject): RunSummary {
  const id = asId(trace.id) ?? '';
  const seconds = asNumber(trace.latency) ?? -1;
  const duration = seconds < 0 ? undefined : 1000 * seconds;
  return { id, name: asId(trace.name) ?? id, start: parseTime(trace.timestamp), duration };
}

/** Langfuse 4 has no traces of their own, so their roots stand for them. */
async function listRoots(api: Api, at: LangfuseCursor, signal?: AbortSignal): Promise<RunPage<LangfuseCursor>> {
  const range = { fromStartTime: at.from, toStartTime: at.to, cursor: at.cursor, limit: PAGE };
  const query = { isRootObservation: 'true', fields: 'core,basic,trace_context', ...range };
  const answer = await api.get(OBSERVATIONS, query, signal);
  const roots = listIn(answer, 'data', NAME).filter(isObject).map(fromRoot);
  const cursor = cursorAfter(answer, at.cursor);
  const runs = [...new Map(roots.map((run) => [run.id, run])).values()];
  return cursor === undefined ? { runs } : { runs, next: { ...at, cursor } };
}

async function listTraces(api: Api, at: LangfuseCursor, signal?: AbortSignal): Promise<RunPage<LangfuseCursor>> {
  const { page = 1 } = at;
  const range = { fromTimestamp: at.from, toTimestamp: at.to, page, limit: PAGE };
  const answer = await api.get(TRACES, { orderBy: 'timestamp.desc', fields: 'core,metrics', ...range }, signal);
  const runs = listIn(answer, 'data', NAME).filter(isObject).map(fromTrace);
  const isLast = runs.length === 0 || page >= (asNumber(asObject(answer.meta)?.totalPages) ?? Infinity);
  return isLast ? { runs } : { runs, next: { ...at, page: page + 1 } };
}

/** The traces of the Langfuse project whose keys `fetch` sends. Each trace is a run. */
export function langfuseStore(options: StoreOptions): RunStore<LangfuseCursor> {
  const api = new Api(NAME, options);
  const period = periodOf(options);
  const versions = new Versions();
  return {
    label: NAME,

    search({ cursor, signal } = {}) {
      const from = new Date(period()[0]).toISOString();
      const at = cursor ?? { from, to: new Date().toISOString() };
      return versions.ask(
        () => listRoots(api, at, signal),
        () => listTraces(api, at, signal),
      );
    },

    async load(id, { start, signal } = {}): Promise<unknown> {
      // These would name another path, or every trace.
      if (/^\.{0,2}$/.test(id)) throw new TraceError(`"${id}" is not the id of a trace.`);
      return versions.ask(
        () => loadObservations(api, id, start, signal),
        () => api.get(`${TRACES}/${encodeURIComponent(id)}`, {}, signal),
      );
    },
  };
}
