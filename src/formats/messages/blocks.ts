import { asId, asObject, asString, type JsonObject } from '../../json/values.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { readCallPart, readResultPart } from './ai-sdk.ts';
import { bedrockReaderFor } from './bedrock.ts';
import { geminiReaderFor } from './gemini.ts';
import { readReasoning } from './reasoning.ts';
import { itemReaderFor, readNotice } from './responses.ts';
import { anthropicKindOf } from './shapes.ts';
import { addResult, parseArguments, readToolResult, readToolUse, type BlockReader } from './tools.ts';

const ANTHROPIC_READERS = { call: readToolUse, result: readToolResult, reasoning: readReasoning };

/** The reader for a block of any dialect that is an event of its own, rather than words or media. */
export function readerFor(block: JsonObject): BlockReader | undefined {
  const { type } = block;
  switch (type) {
    case 'text':
      return undefined;
    case undefined:
      return geminiReaderFor(block) ?? bedrockReaderFor(block);
    case 'reasoning':
    case 'redacted-reasoning':
      return readReasoning;
    case 'tool-call':
      return readCallPart;
    case 'tool-result':
    case 'tool-error':
      return readResultPart;
    case 'tool_call':
    case 'invalid_tool_call':
    case 'server_tool_call':
      return readCall;
    case 'tool_call_response':
    case 'server_tool_call_response':
    case 'server_tool_result':
      return readResponse;
    case 'tool-approval-request':
    case 'tool-approval-response':
      return readNotice;
    case 'step-start':
      return () => undefined;
    default: {
      const kind = anthropicKindOf(type);
      return kind === undefined ? itemReaderFor(type) : ANTHROPIC_READERS[kind];
    }
  }
}

/** OpenTelemetry and LangChain share these types, but not their fields. */
function readCall(run: RunBuilder, block: JsonObject): void {
  const args = block.args ?? block.arguments ?? block.server_tool_call ?? block.input;
  run.toolCall(asId(block.id) ?? '', asString(block.name) ?? '', parseArguments(args));
}

function readResponse(run: RunBuilder, block: JsonObject): void {
  const content = block.response ?? block.result ?? block.output ?? block.server_tool_call_response ?? block.content;
  const failed = block.status === 'error' || Boolean(asObject(content)?.error) || undefined;
  addResult(run, block.tool_call_id ?? block.id, block.name, content, failed);
}
