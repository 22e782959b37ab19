import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Trace } from '../../model/trace.ts';
import { jsonPieces } from '../../render/json.ts';
import { markdownPieces } from '../../render/markdown.ts';
import { mermaidDiagrams } from '../../render/mermaid.ts';
import type { DiagramOptions, MarkdownOptions } from '../../render/options.ts';
import { textPieces } from '../../render/text.ts';
import { loadInput, type InputOptions } from './input.ts';
import { tell } from './messages.ts';
import { writeOutput } from './output.ts';
import { addSelectionOptions, select, type SelectionOptions } from './selection.ts';
import { addSharedOptions } from './shared-options.ts';

type Writer = (trace: Trace, options: DiagramOptions & MarkdownOptions) => Iterable<string> | Promise<Iterable<string>>;

function* mermaidPieces(trace: Trace, options: DiagramOptions): Generator<string> {
  let count = 0;
  for (const diagram of mermaidDiagrams(trace, options)) yield count++ === 0 ? diagram : `\n${diagram}`;
  if (count > 1)
    tell(
      `Too long for one Mermaid diagram: wrote ${count}, with blank lines between. -f svg draws them as one.`,
      false,
    );
}

const WRITERS = {
  mermaid: mermaidPieces,
  markdown: markdownPieces,
  text: textPieces,
  json: jsonPieces,
  svg: async (trace, options) => [await (await import('../../render/svg.ts')).toSvg(trace, options)],
  html: async (trace, options) => [await (await import('./html-report.ts')).htmlReport(trace, options)],
  pr: async (trace, options) => [(await import('../../report/pull-request.ts')).toPullRequest(trace, options)],
} satisfies Record<string, Writer>;

/** These show nothing of the source records. */
const EVENTS_ONLY: readonly (keyof typeof WRITERS)[] = ['mermaid', 'markdown', 'text', 'svg'];

interface Flags extends InputOptions, SelectionOptions {
  format: keyof typeof WRITERS;
  output?: string;
  title?: string;
  maxLen: number;
  stats?: boolean;
  system: boolean;
}

function parseLength(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1) throw new InvalidArgumentError('It must be a whole number from 1 up.');
  return Number(text);
}

async function renderPaths(paths: string[], flags: Flags): Promise<void> {
  const { format, output, title, maxLen, stats, system: includeSystem, redact } = flags;
  const withoutRecords = EVENTS_ONLY.includes(format) && (flags.range ?? flags.filter) === undefined;
  const { trace, files } = await loadInput(paths, { ...flags, withoutRecords });
  const selected = await select(trace, flags);
  await writeOutput(await WRITERS[format](selected, { title, maxLen, stats, includeSystem, redact }), output, files);
}

/** What the program does when no command is named. */
export function addRenderCommand(program: Command): void {
  program
    .addOption(new Option('-f, --format <format>', 'what to write').choices(Object.keys(WRITERS)).default('mermaid'))
    .option('-o, --output <file>', 'write to a file instead of standard output')
    .option('--title <text>', 'the title of a Markdown, HTML or pull-request report')
    .option('-m, --max-len <n>', 'the most characters in a diagram label', parseLength, 60)
    .option('-s, --stats', 'open with a one-line summary')
    .option('--no-system', 'leave out the system prompt');
  addSharedOptions(addSelectionOptions(program)).action(renderPaths);
}
