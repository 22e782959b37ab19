// Written by `npm run generate`, from index.ts.
import type { LazyFormat } from '../read/format.ts';
import { openAiChatDetector } from './openai-chat/detect.ts';
import { anthropicDetector } from './anthropic/detect.ts';
import { openAiResponsesDetector } from './openai-responses/detect.ts';
import { geminiDetector } from './gemini/detect.ts';
import { aiSdkDetector } from './ai-sdk/detect.ts';
import { langChainDetector } from './langchain/detect.ts';
import { claudeCodeDetector } from './claude-code/detect.ts';
import { codexDetector } from './codex/detect.ts';
import { atifDetector } from './atif/detect.ts';
import { sweAgentDetector } from './swe-agent/detect.ts';
import { blackboxDetector } from './blackbox/detect.ts';
import { otlpDetector } from './otlp/detect.ts';
import { otelConsoleDetector } from './otel-console/detect.ts';
import { jaegerDetector } from './jaeger/detect.ts';
import { zipkinDetector } from './zipkin/detect.ts';
import { langfuseDetector } from './langfuse/detect.ts';
import { langsmithDetector } from './langsmith/detect.ts';
import { openAiAgentsDetector } from './openai-agents/detect.ts';
import { libtraceDetector } from './libtrace/detect.ts';
import { boundaryDetector } from './boundary/detect.ts';
import { traceglassDetector } from './traceglass/detect.ts';

/** For a page or a short command, which loads only the readers that its logs need. */
export const lazyFormats: readonly LazyFormat[] = [
  { ...openAiChatDetector, load: async () => (await import('./openai-chat/index.ts')).openAiChat },
  { ...anthropicDetector, load: async () => (await import('./anthropic/index.ts')).anthropic },
  { ...openAiResponsesDetector, load: async () => (await import('./openai-responses/index.ts')).openAiResponses },
  { ...geminiDetector, load: async () => (await import('./gemini/index.ts')).gemini },
  { ...aiSdkDetector, load: async () => (await import('./ai-sdk/index.ts')).aiSdk },
  { ...langChainDetector, load: async () => (await import('./langchain/index.ts')).langChain },
  { ...claudeCodeDetector, load: async () => (await import('./claude-code/index.ts')).claudeCode },
  { ...codexDetector, load: async () => (await import('./codex/index.ts')).codex },
  { ...atifDetector, load: async () => (await import('./atif/index.ts')).atif },
  { ...sweAgentDetector, load: async () => (await import('./swe-agent/index.ts')).sweAgent },
  { ...blackboxDetector, load: async () => (await import('./blackbox/index.ts')).blackbox },
  { ...otlpDetector, load: async () => (await import('./otlp/index.ts')).otlp },
  { ...otelConsoleDetector, load: async () => (await import('./otel-console/index.ts')).otelConsole },
  { ...jaegerDetector, load: async () => (await import('./jaeger/index.ts')).jaeger },
  { ...zipkinDetector, load: async () => (await import('./zipkin/index.ts')).zipkin },
  { ...langfuseDetector, load: async () => (await import('./langfuse/index.ts')).langfuse },
  { ...langsmithDetector, load: async () => (await import('./langsmith/index.ts')).langsmith },
  { ...openAiAgentsDetector, load: async () => (await import('./openai-agents/index.ts')).openAiAgents },
  { ...libtraceDetector, load: async () => (await import('./libtrace/index.ts')).libtrace },
  { ...boundaryDetector, load: async () => (await import('./boundary/index.ts')).boundary },
  { ...traceglassDetector, load: async () => (await import('./traceglass/index.ts')).traceglass },
];
