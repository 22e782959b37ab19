import type { LooseRun } from '../analysis/runs.ts';
import { textOf } from '../json/stringify.ts';
import type { SpanEvent, ToolResultEvent, TraceEvent } from '../model/events.ts';
import { describePart } from '../view/binary.ts';
import { Cast, type Party } from '../view/cast.ts';
import { dialogueOf, isReply, isReturn } from '../view/dialogue.ts';
import { stepDetail, stepTitle } from '../view/labels.ts';
import { formatDuration } from '../view/quantities.ts';
import { ASSISTANT, TOOLS, USER, type Participant, type Statement } from './mermaid-diagram.ts';
import { lineStart, shortLine } from './mermaid-label.ts';
import { describeCall, pairCalls } from './pairing.ts';
import type { ShownRun } from './shown-runs.ts';
import { ODDITY_WORDS } from './span-entries.ts';

const NAME_LENGTH = 32;
const RECOVERED = ' (recovered)';

/** Gives the parties of all runs their lanes. Runs share every lane but a sub-agent's. */
class Lanes {
  readonly #known = new Map<Party | string, Participant>();

  of(party: Party, event: TraceEvent): Participant {
    if (party.kind === 'tool' && (event.kind === 'tool_call' || event.kind === 'tool_result')) return TOOLS;
    if (party.kind === 'user' && party.name === USER.name) return USER;
    if (party.kind === 'assistant' && party.name === ASSISTANT.name) return ASSISTANT;
    const key = party.kind === 'agent' ? party : `${party.kind} ${party.name}`;
    let participant = this.#known.get(key);
    if (participant === undefined) {
      const number = this.#known.size + 1;
      const name = shortLine(party.name, NAME_LENGTH) || party.kind;
      // Whoever starts the work stands on the left, as the user does.
      participant = { id: `P${number}`, name, rank: party.kind === 'user' ? USER.rank : number };
      this.#known.set(key, participant);
    }
    return participant;
  }
}

function titled(title: string, text: string): string {
  return title && text ? `${title}: ${text}` : title || text;
}

/** A span's arrow out says what was asked, and its arrow back how that ended. A note has to say both. */
function spanLabel(span: SpanEvent, isNote: boolean, start: (value: unknown) => string): string {
  const { duration } = span;
  const took = duration === undefined ? '' : duration < 0 ? ODDITY_WORDS.backwards(span) : formatDuration(duration);
  const outcome = span.isError ? start(span.error) || 'failed' : start(span.output) || took;
  if (isReturn(span)) return outcome || 'done';
  const name = start(span.name) || 'Unnamed span';
  if (isNote && span.isError) return titled(name, outcome);
  const call = span.input === undefined ? name : `${name}(${start(span.input)})`;
  return span.unfinished ? titled('Unfinished', call) : isNote && outcome ? `${call} → ${outcome}` : call;
}

/** `toolName` is for a result whose arrow does not show which call it answers. */
function labelOf(event: TraceEvent, length: number, toolName: string, isNote: boolean): string {
  const start = (value: unknown): string => lineStart(textOf(value ?? undefined), length);
  const content = (text: unknown): string =>
    [start(text), ...(event.parts ?? []).map((part) => `[${start(describePart(part))}]`)].join(' ').trim();
  switch (event.kind) {
    case 'message': {
      const isPrompt = event.role === 'user' && event.parent !== undefined;
      return titled(event.role === 'system' ? 'System' : isPrompt ? 'Prompt' : '', content(event.text));
    }
    case 'reasoning':
      return titled('Reasoning', content(event.text));
    case 'tool_call':
      return `${start(event.name)}(${start(event.args)})`;
    case 'tool_result':
      return titled(start(toolName), content(event.text));
    case 'step':
      return titled(stepTitle(event), start(stepDetail(event)));
    case 'span':
      return spanLabel(event, isNote, start);
    case 'output':
      return titled(event.stream === 'stderr' ? 'stderr' : '', content(event.text));
    case 'file_change':
      return `${event.change} ${start(event.path)}`;
    case 'unknown':
      return titled(`Unknown ${start(event.label)}`, start(event.value));
  }
}

/** An error is cut short sooner than the word that it was recovered. */
function withNote(text: string, { note, recovered }: TraceEvent, length: number): string {
  const whole = note ? `${text} (${note})` : text;
  const keepsRecovery = recovered && whole.length > length && length >= 2 * RECOVERED.length;
  return keepsRecovery ? shortLine(text, length - RECOVERED.length) + RECOVERED : shortLine(whole, length);
}

function arrowOf(event: TraceEvent, failed: boolean): string {
  return failed ? '--x' : isReply(event) ? '-->>' : '->>';
}

/** A statement whose label is yet to be made, since that is most of the work and an excerpt shows few. */
export interface Move extends Omit<Statement, 'label'> {
  /** In at most `length` characters. */
  label: (length: number) => string;
}

export function statementOf({ from, to, arrow, label, time }: Move, length: number): Statement {
  return { from, to, arrow, label: label(length), time };
}

function noteOver(from: Participant, to: Participant, title: string, text: string): Move {
  return { from, to, label: (length) => shortLine(titled(title, lineStart(text, length)), length) };
}

function* runMoves(run: LooseRun, lanes: Lanes): Generator<Move> {
  if (run.system) yield noteOver(ASSISTANT, ASSISTANT, 'System', run.system);
  const cast = new Cast(run);
  const events = dialogueOf(run.events);
  const { callOf, unanswered, ambiguous } = pairCalls(events);
  const toolNameOf = (result: ToolResultEvent, position: number, length: number): string => {
    const call = callOf.get(result);
    if (call !== undefined && ambiguous.has(call)) return describeCall(call, Math.ceil(length / 3));
    const isPlain = call !== undefined && call === events[position - 1] && call.batch === undefined;
    return isPlain ? '' : result.name || (call?.name ?? '');
  };
  for (const [position, event] of events.entries()) {
    const route = cast.route(event);
    const from = lanes.of(route.from, event);
    const to = lanes.of(route.to, event);
    const awaitsReturn = event.kind === 'span' && from !== to && !event.unfinished && !isReturn(event);
    const failed = event.isError === true && !awaitsReturn;
    const label = (length: number): string => {
      const toolName = event.kind === 'tool_result' && from === TOOLS ? toolNameOf(event, position, length) : '';
      const text = labelOf(event, length, toolName, from === to) || '(empty)';
      // How a span ended is said on its arrow back.
      return event.recovered && awaitsReturn
        ? shortLine(text, length)
        : withNote(failed ? `⚠ ${text}` : text, event, length);
    };
    yield { from, to, arrow: from === to ? undefined : arrowOf(event, failed), label, time: event.time };
    if (event.kind === 'tool_call' && unanswered.has(event)) yield noteOver(to, to, 'No result', event.name);
  }
}

/** The arrows and notes of the runs. */
export function* movesOf(runs: Iterable<ShownRun>): Generator<Move> {
  const lanes = new Lanes();
  for (const { run, heading } of runs) {
    const moves = runMoves(run, lanes);
    const first = moves.next().value as Move | undefined;
    if (heading !== undefined) yield noteOver(first?.from ?? USER, first?.to ?? ASSISTANT, '', heading);
    if (first !== undefined) yield first;
    yield* moves;
  }
}
