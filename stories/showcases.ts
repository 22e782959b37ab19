import type { Run } from '../src/model/trace.ts';
import type { EventKey } from '../src/model/events.ts';
import { codingSession, contractRuns, recording, type EndlessLog } from './logs/endless.ts';

/** What shows an element at its best. */
export interface Showcase {
  src: string;
  /** The records of its loading, live and very large stories. */
  records: EndlessLog;
  /** The event to select once the log is read. */
  select?: (run: Run) => EventKey | undefined;
  /** The tags to put inside an element that draws nothing itself. */
  children?: readonly string[];
}

const USUAL: Showcase = { src: 'logs/coding-agent.jsonl', records: codingSession };

const RECORDED: Showcase = { src: 'logs/recording.jsonl', records: recording };

const firstError = ({ events }: Run): EventKey | undefined => events.find(({ isError }) => isError)?.key;

const EXCEPTIONS: Record<string, Partial<Showcase>> = {
  'attempt-timeline': { src: 'logs/contract-retries.json' },
  'event-detail': { select: firstError },
  'run-list': { src: 'logs/contract-retries.json', records: contractRuns },
  'trace-diff': { src: 'logs/contract-retries.json', records: contractRuns },
  'trace-files': RECORDED,
  'trace-findings': RECORDED,
  'trace-terminal': RECORDED,
  'trace-source': { children: ['trace-sequence', 'event-detail'], select: firstError },
  'trace-waterfall': { src: 'logs/refund-agent.otlp.json' },
};

export function showcaseOf(tag: string): Showcase {
  return { ...USUAL, ...EXCEPTIONS[tag] };
}
