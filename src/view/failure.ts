import type { JsonObject } from '../json/values.ts';
import type { StepPhase, TraceEvent } from '../model/events.ts';
import type { Attempt, Run } from '../model/trace.ts';
import { countWhile } from './count-while.ts';
import { formatInteger } from './quantities.ts';

const NEAR = 50;

const CATEGORY_MEANINGS = new Map([
  ['EMPTY_RESPONSE', 'The model returned nothing.'],
  ['REFUSAL', 'The model declined to answer.'],
  ['NO_JSON', 'The output held no JSON.'],
  ['TRUNCATED', 'The output stopped before its JSON was complete.'],
  ['PARSE_ERROR', 'The output was not valid JSON.'],
  ['VALIDATION_ERROR', 'The output did not match the schema.'],
  ['INVARIANT_ERROR', 'The output matched the schema but broke one of its rules.'],
  ['RUN_ERROR', 'The call to the model failed.'],
]);

function attemptOf(run: Run, event: TraceEvent): Attempt | undefined {
  if (event.attempt === undefined) return undefined;
  const { attempts } = run;
  const holds = ({ number, events }: Attempt): boolean => number === event.attempt && events.includes(event.key);
  // Attempts are roughly in the order of their events, so a few near ones nearly always have it.
  const near = countWhile(attempts.length, (index) => (attempts[index]?.events[0] ?? 0) <= event.key);
  return attempts.slice(Math.max(0, near - NEAR), near + NEAR).find(holds) ?? attempts.find(holds);
}

function aftermath(run: Run, error: TraceEvent): string {
  const own = attemptOf(run, error);
  const tries = own === undefined ? [] : run.attempts.filter(({ group }) => group === own.group);
  const last = tries.at(-1);
  if (error.recovered)
    return last?.status === 'success'
      ? `Attempt ${formatInteger(last.number)} then succeeded.`
      : 'The run then succeeded.';
  if (last !== undefined && last !== own) {
    return last.status === 'error'
      ? `All ${formatInteger(tries.length)} attempts failed.`
      : `Attempt ${formatInteger(last.number)} has no outcome yet.`;
  }
  if (run.status === 'error' && (own?.inferred === false || error.key === run.errors.at(-1)))
    return 'The run ended with this failure.';
  if (run.status === 'running') return 'This failed and has not been tried again so far.';
  return tries.length > 1
    ? `All ${formatInteger(tries.length)} attempts failed, and the run went on.`
    : 'This failed and was not tried again.';
}

/** What an error means and what came of it, in a sentence or two. */
export function explainFailure(run: Run, error: TraceEvent): string {
  const meaning = error.kind === 'step' ? CATEGORY_MEANINGS.get(error.category ?? '') : undefined;
  return meaning === undefined ? aftermath(run, error) : `${meaning} ${aftermath(run, error)}`;
}

/** What went in and what came out of a failure: enough to make it happen again in a test. Events are read through `see`. */
export function reproductionOf(
  run: Run,
  failure: TraceEvent,
  see: <Event extends TraceEvent>(event: Event) => Event,
): JsonObject | undefined {
  const error = see(failure);
  if (error.kind === 'tool_result') {
    const call = run.events[error.call ?? -1];
    return call?.kind === 'tool_call' ? { tool: call.name, arguments: see(call).args, error: error.text } : undefined;
  }
  if (error.kind === 'span')
    return error.input === undefined
      ? undefined
      : { span: error.name, model: error.model, input: error.input, error: error.error };
  const attempt = attemptOf(run, error) ?? run.attempts.at(-1);
  if (error.kind !== 'step' || attempt === undefined || attempt.inferred) return undefined;
  const steps = attempt.events
    .map((key) => run.events[key])
    .filter((event) => event?.kind === 'step')
    .map(see);
  const dataOf = (wanted: StepPhase): unknown => steps.find(({ phase }) => phase === wanted)?.data;
  return {
    run: run.id,
    model: run.model,
    attempt: attempt.number,
    request: dataOf('request'),
    response: dataOf('response'),
    failure: error.data,
  };
}
