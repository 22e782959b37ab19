import { textOf } from '../json/stringify.ts';
import type { TraceEvent } from '../model/events.ts';
import { addUsage, usageOf, type Usage } from '../model/usage.ts';
import { redactorOf, type RedactOption } from '../redact/redactor.ts';
import { elideBinary } from '../view/binary.ts';
import { isSpan } from '../view/dialogue.ts';
import { oneLine } from '../view/plain-text.ts';
import { readingOrder } from '../view/reading-order.ts';
import { spanOrder } from '../view/tree-order.ts';
import { accountOf, type Account } from './account.ts';
import { recordedCost } from './cost.ts';
import { runsOf, type TraceOrConversation } from './runs.ts';

const CHARACTERS_PER_TOKEN = 4;

export interface Stats {
  format: string;
  runs: number;
  /** From the user and the assistant. */
  messages: number;
  toolCalls: number;
  toolResults: number;
  toolErrors: number;
  /** The names of the tools that were called, sorted. */
  tools: string[];
  /** A quarter of the characters in the conversation. */
  estTokens: number;
  spans: number;
  /** Spans with an error mark of their own. */
  errorSpans: number;
  /** The levels of the tree of spans or, in a run that has none, of sub-agents. Roots are 1. */
  maxDepth: number;
  attempts: number;
  diagnostics: number;
  modelCalls: number;
  usage: Pick<Usage, 'input' | 'cachedInput' | 'output' | 'total'>;
  /** US dollars, where the log records a cost. */
  cost?: number;
  /** What became of the input's records. Only a whole trace has one. */
  account?: Account;
}

export interface StatsOptions {
  /** Masks credentials in the names of tools. True by default. */
  redact?: RedactOption;
}

function lengthOf(value: unknown): number {
  return elideBinary(textOf(value ?? undefined)).length;
}

function charactersIn(event: TraceEvent): number {
  if (event.kind === 'tool_call') return lengthOf(event.name) + lengthOf(event.args);
  return 'text' in event ? lengthOf(event.text) : 0;
}

/** Counts what a conversation, or every run of a trace, holds. */
export function stats(input: TraceOrConversation, { redact }: StatsOptions = {}): Stats {
  const runs = runsOf(input);
  const redactor = redactorOf(redact);
  const counts = { messages: 0, toolCalls: 0, toolResults: 0, toolErrors: 0 };
  const tools = new Set<string>();
  const usage = usageOf();
  let characters = 0;
  const tree = { spans: 0, errorSpans: 0, maxDepth: 0 };
  for (const run of runs) {
    const spans = run.events.filter(isSpan);
    tree.spans += spans.length;
    tree.errorSpans += spans.filter(({ isError }) => isError).length;
    if (spans.length > 0)
      for (const depth of spanOrder(spans).depths) tree.maxDepth = Math.max(tree.maxDepth, depth + 1);
    characters += lengthOf(run.system);
    if (run.usage !== undefined) addUsage(usage, run.usage);
    for (const { event, depth } of readingOrder(run.events)) {
      characters += charactersIn(event);
      if (spans.length === 0) tree.maxDepth = Math.max(tree.maxDepth, depth + 1);
      if (run.usage === undefined && event.usage !== undefined) addUsage(usage, event.usage);
      if (event.kind === 'message' && event.role !== 'system') counts.messages++;
      else if (event.kind === 'tool_call') {
        counts.toolCalls++;
        if (event.name) tools.add(event.name);
      } else if (event.kind === 'tool_result') {
        counts.toolResults++;
        if (event.isError) counts.toolErrors++;
      }
    }
  }
  const costs = runs.flatMap((run) => recordedCost(run)?.dollars ?? []);
  const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
  return {
    format: 'runs' in input ? input.format : input.provider,
    runs: runs.length,
    ...counts,
    tools: [...tools].map((name) => redactor?.text(name) ?? name).sort(),
    estTokens: Math.ceil(characters / CHARACTERS_PER_TOKEN),
    ...tree,
    attempts: sum(runs.map(({ attempts }) => attempts?.length ?? 0)),
    diagnostics: 'runs' in input ? input.diagnostics.length : 0,
    modelCalls: sum(runs.map(({ modelCalls }) => modelCalls ?? 0)),
    usage: { input: usage.input, cachedInput: usage.cachedInput, output: usage.output, total: usage.total },
    ...(costs.length > 0 && { cost: sum(costs) }),
    ...('runs' in input && { account: accountOf(input) }),
  };
}

/** "messages=3 tool_calls=2 tool_errors=1 tools=[fetch, search] ~tokens=93". */
export function statsLine({ messages, toolCalls, toolErrors, tools, estTokens }: Stats): string {
  const names = tools.map(oneLine).join(', ');
  return `messages=${messages} tool_calls=${toolCalls} tool_errors=${toolErrors} tools=[${names}] ~tokens=${estTokens}`;
}
