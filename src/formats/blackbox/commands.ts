import { asId, asList, asNumber, asString, type JsonObject } from '../../json/values.ts';
import type { ToolCallEvent, ToolResultEvent } from '../../model/events.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { commandLine } from './command-line.ts';

interface Open {
  call: ToolCallEvent;
  line: string;
  /** The id of its line in the log. */
  id: unknown;
}

export const words = (...values: unknown[]): string => values.map(asId).filter(Boolean).join(' ');

export function testNote({ status, exitCode }: JsonObject): string {
  return words('tests', status, exitCode ? words('with exit code', exitCode) : '');
}

const unquoted = (text: string): string => text.replace(/['"]/g, '');

/** The commands of a session, as calls of a shell. */
export class Commands {
  readonly #run: RunBuilder;
  launchLine: string | undefined;
  /** The command that the recorder wraps. It lasts as long as the session. */
  #launch: Open | undefined;
  /** Its result, where it was itself a test run. */
  #launchResult: ToolResultEvent | undefined;
  /** A command inside the session. Only a test run records how one ends. */
  #inner: Open | undefined;

  constructor(run: RunBuilder) {
    this.#run = run;
  }

  started(id: unknown, { command, args, cwd, runsTests, inferredFrom }: JsonObject): void {
    const line = commandLine([command, ...asList(args)]);
    const note = inferredFrom === undefined ? undefined : 'inferred from its script and its effect';
    // Nothing more will be heard of such a command, and a test run that it interrupts is still going on.
    if (runsTests === false) return this.#close(this.#call(line, cwd), note);
    this.#closeInner();
    const open = { call: this.#call(line, cwd), line, id };
    if (this.#launch === undefined && line === (this.launchLine ?? line)) this.#launch = open;
    else this.#inner = open;
  }

  tested(test: JsonObject): void {
    const line = asString(test.command) ?? '';
    const launch = test.commandId !== undefined && test.commandId === this.#launch?.id ? this.#launch : undefined;
    if (launch !== undefined || unquoted(this.#inner?.line ?? line) !== unquoted(line)) this.#closeInner();
    const call = launch?.call.result === undefined ? (launch ?? this.#inner)?.call : undefined;
    const answered = call ?? this.#call(line, undefined);
    this.#inner = undefined;
    const isError = test.status === 'failed' || (launch !== undefined && Boolean(test.exitCode));
    const result = this.#run.toolResult(answered.id, '', asString(test.output) ?? '', isError, answered);
    result.note = testNote(test);
    answered.duration = asNumber(test.durationMs) || answered.duration;
    if (launch !== undefined) this.#launchResult = result;
  }

  ended(text: string, failed: boolean): void {
    const run = this.#run;
    this.#closeInner();
    if (this.#launchResult !== undefined && (this.#launchResult.isError || !failed)) run.merge(this.#launchResult);
    else if (this.#launch === undefined || this.#launchResult)
      run.step({ type: 'exit', text, data: undefined }, failed);
    else run.toolResult(this.#launch.call.id, '', text, failed, this.#launch.call);
    this.#launch = this.#launchResult = undefined;
  }

  #call(command: string, cwd: unknown): ToolCallEvent {
    // Commands follow one another; none is issued together with the last.
    this.#run.within({});
    const id = `command-${this.#run.run.toolCalls + 1}`;
    return this.#run.toolCall(id, 'shell', cwd === undefined ? { command } : { command, cwd });
  }

  #closeInner(): void {
    if (this.#inner !== undefined) this.#close(this.#inner.call);
    this.#inner = undefined;
  }

  #close(call: ToolCallEvent, note = 'exit code not recorded'): void {
    this.#run.toolResult(call.id, '', '', false, call).note = note;
    call.duration = undefined;
  }
}
