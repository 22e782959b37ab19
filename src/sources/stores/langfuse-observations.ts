import { asId, asObject, isObject, type JsonObject } from '../../json/values.ts';
import { TraceError } from '../../model/error.ts';
import { listIn, StoreError, type Api } from './api.ts';
import { DAY } from './period.ts';

export const NAME = 'Langfuse';
export const OBSERVATIONS = 'api/public/v2/observations';

const FIELDS = 'core,basic,time,io,metadata,model,usage,prompt,metrics,trace_context';
const MAX_PAGE = 1000;
const MAX_OBSERVATIONS = 100_000;
/** Langfuse cuts a value of metadata to this length, unless its key is asked for by name. */
const CUT_LENGTH = 200;
const TOO_MUCH = [413, 422];

/** An empty page is not the last if it has a cursor. */
export function cursorAfter(answer: JsonObject, previous: string | undefined): string | undefined {
  const cursor = asId(asObject(answer.meta)?.cursor);
  if (cursor !== undefined && cursor === previous) throw new TraceError('Langfuse sent the same page twice.');
  return cursor;
}

function keysCutIn({ metadata }: JsonObject): string[] {
  return Object.entries(asObject(metadata) ?? {})
    .filter(([, value]) => typeof value === 'string' && value.length >= CUT_LENGTH)
    .map(([key]) => key);
}

/** All the observations of a trace, in the shape of the download that Langfuse's own pages offer. */
export async function loadObservations(
  api: Api,
  traceId: string,
  start: number | undefined,
  signal?: AbortSignal,
): Promise<JsonObject> {
  const fromStartTime = start === undefined ? undefined : new Date(start - DAY).toISOString();
  const observations: JsonObject[] = [];
  const expanded = new Set(['attributes', 'resourceAttributes']);
  let cursor: string | undefined;
  for (let limit = MAX_PAGE; ;) {
    const query = { traceId, fields: FIELDS, expandMetadata: [...expanded].join(), fromStartTime, cursor, limit };
    const answer = await api.get(OBSERVATIONS, query, signal).catch((error: unknown) => {
      if (limit === 1 || !(error instanceof StoreError) || !TOO_MUCH.includes(error.status)) throw error;
      limit = Math.ceil(limit / 10);
    });
    if (!answer) continue;
    const page = listIn(answer, 'data', NAME).filter(isObject);
    const cut = page.flatMap(keysCutIn).filter((key) => !expanded.has(key));
    for (const key of cut) expanded.add(key);
    if (cut.length > 0) continue;
    if (observations.push(...page) > MAX_OBSERVATIONS)
      throw new TraceError(`The trace has more observations than the limit of ${MAX_OBSERVATIONS}.`);
    cursor = cursorAfter(answer, cursor);
    if (cursor === undefined) break;
  }
  // They come newest first.
  observations.reverse();
  const root = observations.find((each) => each.isRootObservation === true) ?? observations[0];
  if (root === undefined) throw new TraceError(`Langfuse has no trace ${traceId}.`);
  const { traceName: name, userId, sessionId, tags, release, environment } = root;
  return { trace: { id: traceId, name, userId, sessionId, tags, release, environment }, observations };
}
