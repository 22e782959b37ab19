import { ActivityReader } from '../../../analysis/activity/reader.ts';
import { commandLineOf, toolKindOf } from '../../../analysis/activity/tools.ts';
import { textOf } from '../../../json/stringify.ts';
import { without, type JsonObject } from '../../../json/values.ts';
import { subjectOf } from '../../../model/call-subject.ts';
import type { ToolCallEvent, ToolResultEvent, TraceEvent } from '../../../model/events.ts';
import { entryOf } from '../../../model/maps.ts';
import type { Run } from '../../../model/trace.ts';
import { TraceReader } from '../../../read-trace.ts';
import type { SessionLog } from '../session-log.ts';

/** An agent restates a reply's usage as the reply grows, but not this many events later. */
const RESTATED_WITHIN = 200;
/** The reader of the recording works these out again. */
const LINKS = ['key', 'record', 'merged', 'time', 'parent', 'attempt', 'result', 'call', 'batch', 'recovered', 'usage'];

/** How far a run of the agent's log has been copied. */
interface Progress {
  /** The id in the recording of each event. */
  ids: string[];
  /** As JSON, for the events that have any. */
  usages: Map<number, string>;
  links: Map<string, string>;
}

function roleOf(event: TraceEvent): string {
  if (event.kind === 'message') return event.role === 'assistant' ? 'agent' : event.role;
  if (event.kind === 'tool_result') return 'tool';
  return event.kind === 'tool_call' || event.kind === 'reasoning' ? 'agent' : 'system';
}

/** What a tool that knows only the message's text gets to see. */
function wordsOf(event: TraceEvent): string {
  if (event.kind === 'tool_call') return `${event.name} ${subjectOf(event.args)?.text ?? ''}`.trim();
  return 'text' in event ? event.text : '';
}

/** Reads an agent's records with the reader of their format, and copies the events into the recording. */
export class Conversation {
  readonly #log: SessionLog;
  readonly #format: string;
  readonly #reader: TraceReader;
  readonly #progress = new Map<Run, Progress>();
  #file: string | undefined;

  constructor(log: SessionLog, format: string) {
    this.#log = log;
    this.#format = format;
    this.#reader = new TraceReader({ format });
  }

  /** `header` is the record that says whose the others are, for a format that needs it again after another file. */
  add(file: string, record: JsonObject, header: JsonObject | undefined): void {
    if (file !== this.#file) {
      this.#reader.nextFile(file);
      if (header !== undefined && textOf(header) !== textOf(record)) this.#reader.add(header);
    }
    this.#file = file;
    this.#reader.add(record);
  }

  copy(): void {
    if (this.#file === undefined) return;
    for (const run of this.#reader.flush().runs) {
      const progress = entryOf(this.#progress, run, (): Progress => ({ ids: [], usages: new Map(), links: new Map() }));
      const first = progress.ids.length;
      for (const event of run.events.slice(first)) progress.ids.push(this.#copyEvent(event, run, progress));
      this.#copyAmendments(run, progress, Math.max(0, first - RESTATED_WITHIN));
    }
  }

  #copyEvent(original: TraceEvent, run: Run, { ids, usages }: Progress): string {
    const log = this.#log;
    const event = log.redactor?.event(original, run) ?? original;
    const call = event.kind === 'tool_result' ? run.events[event.call ?? -1] : undefined;
    if (event.usage !== undefined) usages.set(event.key, textOf(event.usage));
    const id = log.write('AgentMessage', {
      role: roleOf(event),
      text: wordsOf(event),
      agent: this.#format,
      event: {
        ...without({ ...event }, [...LINKS, 'text']),
        usage: event.usage,
        callId: call && ids[call.key],
        batchId: event.kind === 'tool_call' ? ids[event.batch ?? -1] : undefined,
        duration: call?.duration,
      },
    });
    const command = event.kind === 'tool_call' && toolKindOf(event.name) === 'shell' && commandLineOf(event);
    if (command) log.write('CommandRun', { command, args: [], partOf: id }, { cwd: log.cwd });
    if (event.kind === 'tool_result' && call?.kind === 'tool_call') this.#copyTest(run, call, event, id);
    return id;
  }

  #copyTest(run: Run, call: ToolCallEvent, { note, text }: ToolResultEvent, partOf: string): void {
    const reader = new ActivityReader(run);
    reader.read(call);
    const code = /^exit code (\d{1,9})/i.exec(note ?? text)?.[1];
    const exitCode = code === undefined ? null : Number(code);
    const durationMs = Math.max(0, Math.round(call.duration ?? 0));
    for (const { command, status, summary } of reader.activity.testRuns)
      this.#log.write('TestRun', { status, exitCode, durationMs, partOf }, { command, output: summary });
  }

  /** What the agent's log has said since of events that are already in the recording. */
  #copyAmendments(run: Run, { ids, usages, links }: Progress, from: number): void {
    const usage = run.events.slice(from).flatMap((event) => {
      const stated = textOf(event.usage);
      if (stated === (usages.get(event.key) ?? '')) return [];
      usages.set(event.key, stated);
      return { id: ids[event.key], model: this.#log.mask(event.model), usage: event.usage };
    });
    const agents = run.agents.flatMap(({ id, name, call }) => {
      const stated = `${call} ${name}`;
      if (stated === links.get(id)) return [];
      links.set(id, stated);
      return { actor: this.#log.mask(id), name: this.#log.mask(name), callId: ids[call ?? -1] };
    });
    if (usage.length + agents.length > 0)
      this.#log.write('AgentMessage', { role: 'system', text: '', agent: this.#format, amends: { usage, agents } });
  }
}
