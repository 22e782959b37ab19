import { isObject } from '../../json/values.ts';

/** Langfuse's LangChain integration lists the tools on offer after the messages, as if each were a tool's result. */
export function isToolDeclaration(message: unknown): boolean {
  if (!isObject(message) || message.role !== 'tool' || message.tool_call_id !== undefined) return false;
  const { content } = message;
  return isObject(content) && (isObject(content.function) || 'input_schema' in content || 'parameters' in content);
}
