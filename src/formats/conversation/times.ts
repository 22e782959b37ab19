import { isObject, type JsonObject } from '../../json/values.ts';
import { parseTime } from '../../model/time.ts';

/** None of the APIs has per-message times, but the programs that save their messages often add them. */
export function timeOf(record: JsonObject): number | undefined {
  const time = record.timestamp ?? record.created_at ?? record.createdAt;
  return time === undefined ? undefined : parseTime(time);
}

export function timeOfExchange(record: JsonObject): number | undefined {
  const request = record.request ?? record.request_body;
  return timeOf(record) ?? (isObject(request) ? timeOf(request) : undefined) ?? parseTime(record.startedDateTime);
}
