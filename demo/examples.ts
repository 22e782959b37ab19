/** The page opens with all of them, as one trace. */
export const examples: readonly { file: string; title: string }[] = [
  { file: 'coding-agent.jsonl', title: 'Coding agent (Claude Code)' },
  { file: 'contract-retries.json', title: 'Retries and repairs (boundary events)' },
  { file: 'courier-report.otlp.json', title: 'Agent with spans (OpenTelemetry)' },
  { file: 'recording.jsonl', title: 'Terminal and files (traceglass run)' },
  { file: 'function-trace.jsonl', title: 'Function calls (traceglass trace)' },
  { file: 'trip-planner.json', title: 'Parallel calls (OpenAI)' },
  { file: 'data-analyst.json', title: 'Reasoning and a chart (Anthropic)' },
];
