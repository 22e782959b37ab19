import { builtInFormats } from '../../formats/index.ts';
import { Detector } from '../../read/detect.ts';
import { GzipStream } from '../../read/gzip.ts';
import { isTraceError } from '../../read/is-trace-error.ts';
import type { Problem } from '../../read/problem.ts';
import { RecordSource } from '../../read/record-source.ts';
import { formatInteger } from '../../view/quantities.ts';
import { MAX_BODY, tooLarge } from './body.ts';
import { Refusal } from './refusal.ts';

const MAX_ITEMS = 200_000;

/** The formats whose messages may look alike, so that one conversation's records are detected as several of them. */
const CHAT_FORMATS = ['openai-chat', 'anthropic', 'openai-responses', 'gemini', 'ai-sdk', 'langchain'];

/** What one request or frame holds. */
export interface Batch {
  records: unknown[];
  problems: Problem[];
}

export function batchOf(bytes: Uint8Array): Batch {
  const batch: Batch = { records: [], problems: [] };
  const { records, problems } = batch;
  const add = <Item>(list: Item[], item: Item): void => {
    if (list.push(item) > MAX_ITEMS)
      throw new Refusal(413, `There are more than ${formatInteger(MAX_ITEMS)} lines at once. Send smaller batches.`);
  };
  let size = 0;
  const count = (more: number): void => {
    if ((size += more) > MAX_BODY) throw tooLarge('Unpacked, it');
  };
  const sink = {
    record: (record: unknown) => add(records, record),
    problem: (problem: Problem) => add(problems, problem),
  };
  try {
    new RecordSource(sink, count, { GzipStream }).writeWhole(bytes);
  } catch (error) {
    if (!isTraceError(error)) throw error;
    problems.push({ message: error.message, unreadable: 1 });
  }
  return batch;
}

/** The kind of log that the records seem to be part of. */
export function kindOf({ records }: Batch): string | undefined {
  const detector = new Detector(builtInFormats);
  records.slice(0, 200).some((record) => detector.weigh(record));
  const id = detector.best?.id;
  return id !== undefined && CHAT_FORMATS.includes(id) ? 'chat' : id;
}
