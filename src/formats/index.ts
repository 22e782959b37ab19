import type { Format } from '../read/format.ts';
import { aiSdk } from './ai-sdk/index.ts';
import { anthropic } from './anthropic/index.ts';
import { atif } from './atif/index.ts';
import { blackbox } from './blackbox/index.ts';
import { boundary } from './boundary/index.ts';
import { claudeCode } from './claude-code/index.ts';
import { codex } from './codex/index.ts';
import { gemini } from './gemini/index.ts';
import { jaeger } from './jaeger/index.ts';
import { langChain } from './langchain/index.ts';
import { langfuse } from './langfuse/index.ts';
import { langsmith } from './langsmith/index.ts';
import { libtrace } from './libtrace/index.ts';
import { openAiAgents } from './openai-agents/index.ts';
import { openAiChat } from './openai-chat/index.ts';
import { openAiResponses } from './openai-responses/index.ts';
import { otelConsole } from './otel-console/index.ts';
import { otlp } from './otlp/index.ts';
import { sweAgent } from './swe-agent/index.ts';
import { traceglass } from './traceglass/index.ts';
import { zipkin } from './zipkin/index.ts';

/** A tie goes to the earlier format. After a change, `npm run generate` rewrites lazy.ts. */
export const builtInFormats: readonly Format[] = [
  openAiChat,
  anthropic,
  openAiResponses,
  gemini,
  aiSdk,
  langChain,
  claudeCode,
  codex,
  atif,
  sweAgent,
  blackbox,
  otlp,
  otelConsole,
  jaeger,
  zipkin,
  langfuse,
  langsmith,
  openAiAgents,
  libtrace,
  boundary,
  traceglass,
];
