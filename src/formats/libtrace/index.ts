// Function calls recorded by libtrace: https://github.com/qilinO-o/ts-libtrace
import { asString, type JsonObject } from '../../json/values.ts';
import { deleteWhere, entryOf } from '../../model/maps.ts';
import { isDue } from '../../model/pace.ts';
import { sortInSteps } from '../../model/sort-in-steps.ts';
import type { Steps } from '../../model/steps.ts';
import { spanFormat, type SpanMapper } from '../platforms/span-format.ts';
import type { TraceCollector } from '../spans/trace-collector.ts';
import { calleesOf, type Call, type Execution } from './call.ts';
import { CallDecoder } from './decoder.ts';
import { callIdOf, isLine, libtraceDetector, type Line } from './detect.ts';
import { callerOf, newExecution, noteCallees, placeCalls, type Sequence } from './executions.ts';

const NO_LINES: readonly Line[] = [];

const isNamed = ({ enter }: Call): boolean => typeof enter?.json.runId === 'string';

function byBeginning(left: Call, right: Call): number {
  return Number(left.enter?.json.timeUs) - Number(right.enter?.json.timeUs) || left.id - right.id;
}

class LibtraceMapper implements SpanMapper {
  readonly #spans: TraceCollector<Call | undefined>;
  readonly #executions: Execution[] = [];
  readonly #sequences: Sequence[] = [];
  /** This file's sequences, by the function that opened each. */
  #sequenceOf = new Map<string, Sequence>();
  #openCalls = new Map<number, Call>();
  /** Calls that are in the trace already and have new lines. */
  readonly #continued = new Set<Call>();
  /** A caller names its callees only as it returns. Each keeps one line back, to bring that news to its span. */
  readonly #awaitingCaller = new Set<Call>();
  #sequence: Sequence | undefined;
  /** Our own tracer's lines name their run and their parent, so nothing has to be worked out for them. */
  readonly #namedRuns = new Map<string, Execution>();
  #named: Call[] = [];

  constructor(spans: TraceCollector<Call | undefined>) {
    this.#spans = spans;
  }

  nextFile(): void {
    this.#sequenceOf = new Map();
    this.#openCalls = new Map();
    this.#sequence = undefined;
  }

  pauseFile(): () => void {
    const paused = [this.#sequenceOf, this.#openCalls, this.#sequence] as const;
    return () => {
      [this.#sequenceOf, this.#openCalls, this.#sequence] = paused;
    };
  }

  prune(): void {
    const isGone = (execution: Execution | undefined): boolean =>
      execution !== undefined && !this.#spans.has(execution.traceId);
    deleteWhere(this.#namedRuns, isGone);
    for (const call of this.#awaitingCaller) if (isGone(call.execution)) this.#awaitingCaller.delete(call);
    // Executions are known by their place in the list, and a sequence by its first and last call.
    for (const { calls, callers } of this.#executions.filter(isGone)) {
      calls.clear();
      callers.clear();
    }
    for (const sequence of this.#sequences) {
      const { calls } = sequence;
      sequence.calls = calls.filter(
        (call, index) => index === 0 || index === calls.length - 1 || !isGone(call.execution),
      );
      sequence.next -= calls.length - sequence.calls.length;
    }
  }

  read(line: JsonObject): boolean {
    if (!isLine(line)) return false;
    const { type, fnId, runId } = line.json;
    const id = callIdOf(line.json);
    let call = type === 'enter' ? undefined : this.#openCalls.get(id);
    if (call?.fnId !== fnId || call[type] !== undefined)
      call = typeof runId === 'string' ? this.#beginNamed(id, fnId) : this.#begin(id, fnId, type === 'enter');
    call[type] = line;
    call.unsent = [...call.unsent, line];
    if (type === 'exit') this.#openCalls.delete(id);
    if (call.execution !== undefined) this.#continued.add(call);
    return true;
  }

  *flush(): Steps {
    const continued = [...this.#continued];
    this.#continued.clear();
    for (const call of continued)
      if (call.execution !== undefined && !isNamed(call)) yield* noteCallees(call.execution, call);
    yield* this.#sendNamed();
    const placed = yield* placeCalls(this.#sequences, this.#executions);
    for (const call of placed.concat(continued)) {
      this.#send(call, this.#openCalls.size > 0);
      if (isDue()) yield;
    }
    if (this.#openCalls.size === 0) return yield* this.end();
    for (const caller of continued)
      for (const listed of calleesOf(caller)) {
        this.#release(caller.execution?.calls.get(callIdOf(listed)));
        if (isDue()) yield;
      }
  }

  *end(): Steps {
    for (const call of this.#awaitingCaller) {
      this.#release(call);
      if (isDue()) yield;
    }
  }

  #release(call: Call | undefined): void {
    if (call !== undefined && this.#awaitingCaller.delete(call)) this.#send(call, false);
  }

  #begin(id: number, fnId: string, isEntry: boolean): Call {
    const sequence = (this.#sequence = this.#sequenceFor(id, fnId, isEntry));
    const last = sequence.calls.at(-1);
    const restarted = isEntry && last !== undefined && id <= last.id;
    const restarts = (last?.restarts ?? 0) + Number(restarted);
    const call = this.#open(id, fnId, restarts);
    sequence.calls.push(call);
    return call;
  }

  #beginNamed(id: number, fnId: string): Call {
    const call = this.#open(id, fnId, 0);
    this.#named.push(call);
    return call;
  }

  #open(id: number, fnId: string, restarts: number): Call {
    const call: Call = {
      id,
      fnId,
      restarts,
      enter: undefined,
      call: undefined,
      exit: undefined,
      execution: undefined,
      parentId: undefined,
      unsent: NO_LINES,
    };
    this.#openCalls.set(id, call);
    return call;
  }

  /** In the order in which they began, whichever file each is in. */
  *#sendNamed(): Steps {
    for (const call of yield* sortInSteps(this.#named, byBeginning)) {
      call.execution = entryOf(this.#namedRuns, String(call.enter?.json.runId), newExecution);
      this.#send(call, false);
      if (isDue()) yield;
    }
    this.#named = [];
  }

  /** A single-file log counts on from 1 without a gap. Any other step to a new function is a join of two files. */
  #sequenceFor(id: number, fnId: string, isEntry: boolean): Sequence {
    const current = this.#sequence;
    const last = current?.calls.at(-1);
    if (current && last && (!isEntry || fnId === last.fnId || id === last.id + 1)) return current;
    if (current && id === 1 && current.calls[0]?.id === 1) return current;
    return entryOf(this.#sequenceOf, fnId, () => {
      const sequence = { calls: [], next: 0, earliest: 0, restarts: 0 };
      this.#sequences.push(sequence);
      return sequence;
    });
  }

  #send(call: Call, callerMayFollow: boolean): void {
    const { execution, unsent } = call;
    if (execution === undefined) return;
    call.parentId = asString(call.enter?.json.parentId) ?? callerOf(execution, call)?.id;
    const spare =
      callerMayFollow && !isNamed(call) && call.parentId === undefined && call.enter ? call.call : undefined;
    call.unsent = NO_LINES;
    let described: Call | undefined = call;
    for (const line of unsent) {
      if (line === spare) {
        call.unsent = [line];
        this.#awaitingCaller.add(call);
      } else {
        this.#spans.collect(execution.traceId, line, described);
        described = undefined;
      }
    }
  }
}

export const libtrace = spanFormat<Call | undefined>(libtraceDetector, {
  createDecoder: () => new CallDecoder(),
  createMapper: (spans) => new LibtraceMapper(spans),
});
