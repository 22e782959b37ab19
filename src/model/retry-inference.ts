import { AttemptGroup } from './attempt-group.ts';
import { CallLikeness } from './call-likeness.ts';
import type { EventKey, ToolCallEvent, ToolResultEvent, TraceEvent } from './events.ts';
import type { Attempt, Run } from './trace.ts';

/** A failure that nothing has tried again yet. */
interface Failure {
  first: TraceEvent;
  error: TraceEvent;
  /** Set from the second failure of the same thing on. */
  retry?: Retry;
}

interface FailedCall extends Failure {
  first: ToolCallEvent;
  name: string;
  subject: CallLikeness;
  /** How many calls the agent had made when this one failed. */
  callsBefore: number;
}

interface Retry {
  group: AttemptGroup;
  attempt: Attempt;
}

/** A changed call counts as a retry only this soon after the failure. The same call counts at any distance. */
const NEARBY_CALLS = 5;

/** A call that was issued together with the failed one knew nothing of the failure. */
function couldAnswer(call: ToolCallEvent, { first }: FailedCall): boolean {
  return call.batch === undefined || call.batch !== first.batch;
}

/** Works out one agent's attempts where the log does not number them: a failure, then the same thing tried again. */
export class RetryInference {
  readonly #run: Run;
  // A log may hold many thousands of runs and sub-agents, most of which never fail.
  #failuresByTool: Map<string, Map<string, FailedCall>> | undefined;
  #retriesInFlight: Map<EventKey, Retry> | undefined;
  #nearby: FailedCall[] = [];
  #failedModelCall: Failure | undefined;
  #lastSaid: TraceEvent | undefined;
  #calls = 0;

  constructor(run: Run) {
    this.#run = run;
  }

  /** The model spoke or reasoned. */
  said(event: TraceEvent): void {
    this.#lastSaid = event;
    this.#modelAnswered(event);
  }

  called(call: ToolCallEvent): void {
    this.#modelAnswered(call);
    const failures = this.#failuresByTool?.get(call.name);
    if (failures !== undefined) {
      const subject = new CallLikeness(call);
      const failure = failures.get(subject.text) ?? this.#nearbyFailure(call, subject);
      if (failure !== undefined && couldAnswer(call, failure)) {
        failures.delete(failure.subject.text);
        if (failures.size === 0) this.#failuresByTool?.delete(call.name);
        this.#nearby = this.#nearby.filter((other) => other !== failure);
        (this.#retriesInFlight ??= new Map<EventKey, Retry>()).set(call.key, this.#tryAgain(failure, call, call.name));
      }
    }
    this.#calls++;
  }

  answered(call: ToolCallEvent, result: ToolResultEvent): void {
    const retry = call.attempt === undefined ? undefined : this.#retriesInFlight?.get(call.key);
    if (retry !== undefined) {
      this.#retriesInFlight?.delete(call.key);
      retry.group.add(retry.attempt, result);
      if (result.isError) retry.group.fail(retry.attempt, result);
      else retry.group.succeed(retry.attempt);
    }
    if (!result.isError) return;
    const { name } = call;
    const failure = {
      first: call,
      error: result,
      retry,
      name,
      subject: new CallLikeness(call),
      callsBefore: this.#calls,
    };
    this.#failuresByTool ??= new Map<string, Map<string, FailedCall>>();
    const failures = this.#failuresByTool.get(name) ?? new Map<string, FailedCall>();
    this.#failuresByTool.set(name, failures.set(failure.subject.text, failure));
    if (this.#nearby.push(failure) > NEARBY_CALLS) this.#nearby.shift();
  }

  modelFailed(error: TraceEvent): void {
    const retry = this.#failedModelCall && this.#tryAgain(this.#failedModelCall, error, 'Model call');
    retry?.group.fail(retry.attempt, error);
    this.#failedModelCall = { first: error, error, retry };
  }

  #modelAnswered(answer: TraceEvent): void {
    if (this.#failedModelCall === undefined) return;
    const { group, attempt } = this.#tryAgain(this.#failedModelCall, answer, 'Model call');
    group.succeed(attempt);
    this.#failedModelCall = undefined;
  }

  #nearbyFailure(call: ToolCallEvent, subject: CallLikeness): FailedCall | undefined {
    if (this.#calls - (this.#nearby.at(-1)?.callsBefore ?? -Infinity) >= NEARBY_CALLS) return undefined;
    return this.#nearby.findLast((failure) => {
      const callsBetween = this.#calls - failure.callsBefore;
      if (failure.name !== call.name || callsBetween >= NEARBY_CALLS || !couldAnswer(call, failure)) return false;
      // A shell does everything, so its next use says nothing; any other tool used again at once is a second try.
      if (callsBetween === 0 && subject.kind !== 'command') return !subject.isAnotherFileThan(failure.subject);
      // Paths in one folder share most of their words.
      return subject.kind !== 'path' && subject.isSimilarTo(failure.subject);
    });
  }

  #tryAgain(failure: Failure, first: TraceEvent, subject: string): Retry {
    const { group, attempt } = failure.retry ?? this.#firstAttempt(failure, subject);
    const said = this.#lastSaid;
    if (said !== undefined && said.key > failure.error.key && said !== first && said.attempt === undefined) {
      group.add(attempt, said);
      attempt.repair = said.key;
    }
    return { group, attempt: group.open(first) };
  }

  /** A failure becomes attempt 1 only once there is an attempt 2. */
  #firstAttempt({ first, error }: Failure, subject: string): Retry {
    const group = new AttemptGroup(this.#run, subject, true);
    const attempt = group.open(first);
    group.add(attempt, error);
    group.fail(attempt, error);
    return { group, attempt };
  }
}
