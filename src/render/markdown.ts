import type { TraceOrConversation } from '../analysis/runs.ts';
import { stats, statsLine } from '../analysis/stats.ts';
import { redactorOf } from '../redact/redactor.ts';
import { describePart } from '../view/binary.ts';
import { oneLine } from '../view/plain-text.ts';
import { entriesOf, readable, type Entry, type EntryKind } from './entries.ts';
import { codeSpan, escapeLine, fenced, prose, quoted } from './markdown-syntax.ts';
import type { MarkdownOptions } from './options.ts';
import { shownRuns } from './shown-runs.ts';

const DEFAULT_TITLE = 'Agent trace';

const HEADINGS: Record<EntryKind, string> = {
  system: 'System',
  user: 'User',
  assistant: 'Assistant',
  reasoning: 'Reasoning',
  call: 'Tool call',
  result: 'Result',
  error: '⚠ Error',
  'no result': 'No result',
  step: 'Step',
  unknown: 'Unknown',
  agent: 'Sub-agent',
  span: 'Span',
  input: 'Input',
  output: 'Output',
  stdout: 'Terminal output',
  stderr: 'Terminal error output',
  file: 'File',
};
const VERBATIM: readonly EntryKind[] = ['result', 'error', 'stdout', 'stderr', 'file'];

function dataBlock(data: unknown): string {
  return fenced(readable(data, 2), typeof data === 'string' ? 'text' : 'json');
}

function* blocksOf({ kind, name, text, data, parts = [], note }: Entry): Generator<string> {
  const subject = oneLine(name ?? '');
  const isPartOfSpan = kind === 'input' || kind === 'output';
  yield `${isPartOfSpan ? '####' : '###'} ${HEADINGS[kind]}${subject && `: ${codeSpan(subject)}`}${note ? ` (${escapeLine(oneLine(note))})` : ''}`;
  const words = readable(text);
  if (words.trim() !== '') yield VERBATIM.includes(kind) ? fenced(words, 'text') : prose(words);
  if (data !== undefined && data !== null) yield dataBlock(data);
  for (const part of parts) {
    yield `${part.type === 'unknown' ? 'Unknown part' : 'Attachment'}: ${codeSpan(oneLine(readable(describePart(part))) || part.type)}`;
    if (part.type === 'unknown') yield dataBlock(part.value);
  }
}

/** The Markdown output, a block at a time, without the line break that ends each. */
export function* markdownPieces(input: TraceOrConversation, options: MarkdownOptions = {}): Generator<string> {
  const { title = DEFAULT_TITLE } = options;
  if (options.stats) yield `${codeSpan(statsLine(stats(input, options)))}\n`;
  yield `# ${escapeLine(oneLine(redactorOf(options.redact)?.text(title) ?? title))}`;
  for (const { run, heading } of shownRuns(input, options)) {
    if (heading !== undefined) yield `\n## ${escapeLine(heading)}`;
    let previousDepth = 0;
    for (const entry of entriesOf(run)) {
      for (const block of blocksOf(entry)) {
        // The blank line between two blocks stays inside the quotation that they share.
        yield `${quoted('', Math.min(previousDepth, entry.depth)).trimEnd()}\n${quoted(block, entry.depth)}`;
        previousDepth = entry.depth;
      }
    }
  }
}

/** A conversation or trace as a Markdown timeline, in which nothing that the trace says is markup. */
export function toMarkdown(input: TraceOrConversation, options?: MarkdownOptions): string {
  return [...markdownPieces(input, options)].join('\n');
}
