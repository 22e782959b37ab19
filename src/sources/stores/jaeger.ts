// Jaeger's query service: https://www.jaegertracing.io/docs/latest/architecture/apis/
import { asList, asString, isObject } from '../../json/values.ts';
import { TraceError } from '../../model/error.ts';
import { Api, listIn } from './api.ts';
import { fromSummary, fromTrace } from './jaeger-summaries.ts';
import { periodOf } from './period.ts';
import type { JaegerOptions, RunStore, RunSummary } from './store.ts';
import { pageByTime, type TimeCursor } from './time-pages.ts';
import { Versions } from './versions.ts';

const NAME = 'Jaeger';
/** Jaeger traces itself, and that is rarely what a reader has come for. */
const OWN_SERVICE = /^jaeger(?:-query|-all-in-one)?$/;

const TRACE_ID = /^[\da-f]{1,32}$/i;

function isoOf(microseconds: number): string {
  const rest = String(microseconds % 1000).padStart(3, '0');
  return new Date(Math.floor(microseconds / 1000)).toISOString().replace('Z', `${rest}Z`);
}

/** The traces of a Jaeger, a service at a time. Each trace is a run. */
export function jaegerStore(options: JaegerOptions): Required<RunStore<TimeCursor>> {
  const api = new Api(NAME, options);
  const period = periodOf(options);
  const [serviceVersions, searchVersions] = [new Versions(), new Versions()];

  function find(
    service: string,
    start: number,
    end: number,
    limit: number,
    signal?: AbortSignal,
  ): Promise<RunSummary[]> {
    const summaries = async (): Promise<RunSummary[]> => {
      const query = {
        'query.serviceName': service,
        'query.startTimeMin': isoOf(start),
        'query.startTimeMax': isoOf(end),
        'query.searchDepth': limit,
      };
      // An empty list is left out of the answer.
      const answer = await api.get('api/v3/trace-summaries', query, signal);
      return asList(answer.summaries).filter(isObject).map(fromSummary);
    };
    const wholeTraces = async (): Promise<RunSummary[]> => {
      const answer = await api.get('api/traces', { service, start, end, limit }, signal);
      return listIn(answer, 'data', NAME).filter(isObject).map(fromTrace);
    };
    return searchVersions.ask(summaries, wholeTraces);
  }

  return {
    label: NAME,

    async services({ signal } = {}): Promise<string[]> {
      // The older path comes first, since in Jaeger 1 the newer goes through a gateway that is not always up.
      const names = await serviceVersions.ask(
        async () => listIn(await api.get('api/services', {}, signal), 'data', NAME),
        async () => asList((await api.get('api/v3/services', {}, signal)).services),
      );
      const sorted = names.flatMap((name) => asString(name) || []).sort();
      sorted.sort((left, right) => Number(OWN_SERVICE.test(left)) - Number(OWN_SERVICE.test(right)));
      return options.service ? [...new Set([options.service, ...sorted])] : sorted;
    },

    async search({ service = options.service, cursor, signal } = {}) {
      if (!service) throw new TraceError('Jaeger searches one service at a time. Name one of `services()`.');
      const [from, to] = period();
      const first = { from: 1000 * from, to: 1000 * to, width: 1000 * (to - from), listed: [] };
      return pageByTime((start, end, limit) => find(service, start, end, limit, signal), cursor ?? first);
    },

    async load(id, { signal } = {}): Promise<unknown> {
      if (!TRACE_ID.test(id)) throw new TraceError('The id of a Jaeger trace is up to 32 hexadecimal digits.');
      const [trace] = listIn(await api.get(`api/traces/${id}`, {}, signal), 'data', NAME);
      if (trace === undefined) throw new TraceError(`Jaeger has no trace ${id}.`);
      return trace;
    },
  };
}
