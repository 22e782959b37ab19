// Items that hold both a tool's call and its result.
import { textOf } from '../../json/stringify.ts';
import { asId, asList, asObject, asString, isObject, without, type JsonObject } from '../../json/values.ts';
import type { ToolCallEvent } from '../../model/events.ts';
import { hunkText, oneHunk } from '../../model/hunks.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { contentOf } from '../messages/content.ts';
import { hasFailed, noteExitCode } from './outputs.ts';

/** A file that was added or deleted is given whole. */
function wholeFileDiff(content: string, isAdded: boolean): string {
  if (content === '') return '';
  const text = content.endsWith('\n') ? content : `${content}\n`;
  return hunkText(isAdded ? oneHunk('', text) : oneHunk(text, ''));
}

/** `kind` is a word in the SDK's types, and an object in some captures. Rollouts list changes by path. */
function changesOf(item: JsonObject): { path: string; kind: string; diff: string }[] {
  if (isObject(item.changes))
    return Object.entries(item.changes).map(([path, change]) => {
      const { type, unified_diff: diff, content } = asObject(change) ?? {};
      return {
        path,
        kind: textOf(type),
        diff: asString(diff) ?? wholeFileDiff(asString(content) ?? '', type === 'add'),
      };
    });
  return asList(item.changes).map((change) => {
    const { path, kind, diff } = asObject(change) ?? {};
    return { path: textOf(path), kind: textOf(asObject(kind)?.type ?? kind), diff: asString(diff) ?? '' };
  });
}

/** Items have no tool name, so each gets the one that it has in a rollout. */
export function callOf(item: JsonObject): [name: string, args: unknown] | undefined {
  switch (item.type) {
    case 'command_execution':
      return ['shell', { command: item.command }];
    case 'file_change': {
      const changes = changesOf(item);
      const path = changes.map((change) => change.path).join(', ');
      const diffs = changes.map((change) => change.diff && `--- ${change.path}\n+++ ${change.path}\n${change.diff}`);
      return ['apply_patch', diffs.some(Boolean) ? { path, diff: diffs.join('') } : { path }];
    }
    case 'mcp_tool_call':
      return [[item.server, item.tool].map(asId).filter(Boolean).join('.'), item.arguments ?? {}];
    case 'web_search':
      return ['web_search', { query: item.query }];
    case 'collab_tool_call':
      return [asString(item.tool) ?? 'agent', without(item, ['id', 'type', 'tool', 'status', 'agents_states']) ?? {}];
    default:
      return undefined;
  }
}

function outcomeOf(item: JsonObject): unknown {
  if (item.type === 'file_change')
    return changesOf(item)
      .map(({ kind, path }) => `${kind} ${path}`)
      .join('\n');
  const result = asObject(item.result);
  const returned = asList(result?.content).length > 0 ? result?.content : (result?.structured_content ?? item.result);
  return asObject(item.error)?.message ?? item.error ?? item.aggregated_output ?? returned ?? item.agents_states;
}

export function addOutcome(run: RunBuilder, call: ToolCallEvent, item: JsonObject): void {
  const { text: output, parts } = contentOf(outcomeOf(item));
  const result = run.toolResult(call.id, call.name, output, hasFailed(item));
  if (parts !== undefined) result.parts = parts;
  noteExitCode(result, item.exit_code);
}
