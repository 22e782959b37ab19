// What nactograph's own reader accepts of a line of blackbox.jsonl. It drops unknown fields, and refuses unknown types.
import { z } from 'zod';

const text = z.string();
const name = z.string().min(1);
const maybeText = text.nullable();
const exitCode = z.number().int().nullable();
const durationMs = z.number().int().nonnegative();

const PAYLOADS = {
  SessionStart: { command: z.array(text).min(1), cwd: name, gitHead: maybeText, outputDir: name, redact: z.boolean() },
  CommandRun: { command: name, args: z.array(text), cwd: name },
  CommandOutput: {
    stream: z.enum(['stdout', 'stderr']),
    text,
    raw: text.optional(),
    truncated: z.boolean().optional(),
  },
  FileSnapshot: {
    path: name,
    phase: z.enum(['before', 'after']),
    exists: z.boolean(),
    content: maybeText,
    diff: maybeText,
    hash: maybeText,
  },
  TestRun: { command: name, status: z.enum(['passed', 'failed', 'skipped']), exitCode, durationMs, output: text },
  DependencyChange: {
    manifestPath: name,
    packageName: name,
    change: z.enum(['added', 'removed', 'updated']),
    beforeVersion: maybeText,
    afterVersion: maybeText,
  },
  RiskyAction: { rule: name, severity: z.enum(['low', 'medium', 'high']), description: name, evidence: name },
  AgentMessage: { role: z.enum(['agent', 'user', 'system', 'tool']), text },
  ErrorEvent: { name, message: name, stack: text.optional() },
  SessionEnd: { exitCode, signal: maybeText, durationMs },
};

const envelope = z.object({
  id: name,
  ts: z.iso.datetime({ offset: true }),
  sessionId: name,
  type: z.enum(Object.keys(PAYLOADS) as (keyof typeof PAYLOADS)[]),
  payload: z.record(text, z.any()),
});

export type Line = z.infer<typeof envelope>;

/** Throws unless the line is valid, and returns it with all its fields. */
export function parseLine(line: string): Line {
  const event = envelope.parse(JSON.parse(line));
  z.object(PAYLOADS[event.type]).parse(event.payload);
  return event;
}
