// Claude Code's tool spans, which spell a call's arguments as attributes and its result as an event.
import type { JsonObject } from '../../../json/values.ts';
import { copyFields, isBlank } from '../../platforms/fields.ts';
import type { LogInput } from '../span-input.ts';
import type { Facts } from './facts.ts';

export function addClaudeCodeTool(facts: Facts, attributes: JsonObject, logs: LogInput[] = []): void {
  const logged = logs.find(({ name }) => name === 'tool.output')?.attributes ?? {};
  const command = attributes.full_command ?? logged.bash_command;
  const args = copyFields({ ...logged, ...attributes, command }, ['file_path', 'command', 'subagent_type']);
  // The content that is logged for a write is what was written.
  if (facts.toolName === 'Write') copyFields(logged, ['content'], args);
  else facts.toolOutput ??= logged.content ?? logged.output ?? logged.diff;
  if (!isBlank(args)) facts.toolInput ??= args;
}
