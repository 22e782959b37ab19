export interface Example {
  /** The format's name, as its users know it. */
  name: string;
  file: string;
  /** What happens in it. */
  story: string;
  /** Where it opens, as in the viewer's links. */
  place: string;
}

/** The page opens on the first. All were written for this page, and none is the log of a real system. */
export const gallery: Readonly<Record<string, readonly Example[]>> = {
  'Coding agents': [
    {
      name: 'Claude Code',
      file: 'overnight-deploy.jsonl',
      story: 'A sub-agent deletes the test that would have saved the deploy',
      place: 'run=night-12&view=sequence&event=19',
    },
    {
      name: 'Codex',
      file: 'csv-import.codex.jsonl',
      story: 'A failing test, a patch and a passing test',
      place: 'view=transcript',
    },
    {
      name: 'Gemini CLI',
      file: 'image-size.gemini.jsonl',
      story: 'Why an image is so large',
      place: 'view=transcript',
    },
    {
      name: 'SWE-agent',
      file: 'week-number.traj',
      story: 'An issue, from its reproduction to its patch',
      place: 'view=transcript',
    },
    {
      name: 'ATIF',
      file: 'expired-certificate.atif.json',
      story: 'A sub-agent reads the logs',
      place: 'view=sequence',
    },
    {
      name: 'Recorded session',
      file: 'recording.jsonl',
      story: 'The terminal and files of an agent, from traceglass run',
      place: 'view=findings',
    },
  ],
  'Model APIs': [
    { name: 'OpenAI Chat', file: 'trip-planner.json', story: 'Calls in parallel', place: 'view=sequence' },
    {
      name: 'OpenAI Responses',
      file: 'late-parcel.responses.jsonl',
      story: 'Three requests joined into one run',
      place: 'view=sequence',
    },
    { name: 'Anthropic', file: 'data-analyst.json', story: 'Reasoning and a chart', place: 'view=transcript' },
    {
      name: 'Gemini',
      file: 'meeting-room.gemini.json',
      story: 'Calls without ids, paired by name',
      place: 'view=sequence',
    },
    {
      name: 'Vercel AI SDK',
      file: 'return-label.ai-sdk.json',
      story: 'Invalid arguments, put right',
      place: 'view=attempts',
    },
    { name: 'LangChain', file: 'sql-agent.langchain.json', story: 'A query that is repaired', place: 'view=attempts' },
  ],
  Spans: [
    {
      name: 'OpenTelemetry',
      file: 'courier-report.otlp.json',
      story: 'An agent across two services',
      place: 'view=waterfall',
    },
    {
      name: 'OTel console',
      file: 'release-notes.console.txt',
      story: "What Python's console exporter prints",
      place: 'view=waterfall',
    },
    {
      name: 'Langfuse',
      file: 'docs-assistant.langfuse.json',
      story: 'Retrieval, an answer and a guardrail',
      place: 'view=waterfall',
    },
    {
      name: 'LangSmith',
      file: 'research-graph.langsmith.json',
      story: 'A graph with a fetch that times out',
      place: 'view=waterfall',
    },
    {
      name: 'OpenAI Agents',
      file: 'handoff.agents.jsonl',
      story: 'One agent hands off to another',
      place: 'view=waterfall',
    },
    {
      name: 'Jaeger',
      file: 'slow-shard.jaeger.json',
      story: 'One slow shard holds up the answer',
      place: 'view=waterfall',
    },
    { name: 'Zipkin', file: 'checkout.zipkin.json', story: 'A checkout across six services', place: 'view=waterfall' },
  ],
  Runtimes: [
    { name: 'Boundary events', file: 'contract-retries.json', story: 'Retries and repairs', place: 'view=attempts' },
    {
      name: 'Function calls',
      file: 'function-trace.jsonl',
      story: 'A call tree with its values, from traceglass trace',
      place: 'view=waterfall',
    },
    {
      name: 'Traceglass JSON',
      file: 'auth-tests.export.json',
      story: 'An export, opened again',
      place: 'view=sequence',
    },
  ],
};

export const examples: readonly Example[] = Object.values(gallery).flat();

export function linkTo({ file, place }: Example): string {
  return `#example=${file}&${place}`;
}

export function urlOf({ file }: Example): string {
  return new URL(`examples/${file}`, location.href).href;
}
