import { html, type TemplateResult } from 'lit';
import {
  ArrowRight,
  Box,
  FilePen,
  Search,
  Server,
  SquareFunction,
  SquareTerminal,
  Bot,
  Braces,
  Check,
  CornerDownLeft,
  Cpu,
  Info,
  Lightbulb,
  Play,
  RotateCw,
  ScanSearch,
  Sparkles,
  Timer,
  TriangleAlert,
  User,
  Wrench,
  X,
  type IconNode,
} from 'lucide';
import type { SpanType, StepPhase, TraceEvent } from '../../src/model/events.ts';
import type { Run } from '../../src/model/trace.ts';
import type { PartyKind } from '../../src/view/cast.ts';
import type { Fact } from '../../src/view/run-facts.ts';
import type { Standing } from '../../src/view/standing.ts';
import { icon } from './icons.ts';

/** A class of the theme that sets a colour. */
export type Tone = PartyKind | Standing | 'neutral';

export const PARTY_ICONS: Record<PartyKind, IconNode> = {
  user: User,
  assistant: Sparkles,
  agent: Bot,
  tool: Wrench,
  runtime: Cpu,
  service: Server,
};

const PHASE_ICONS: Record<StepPhase, IconNode> = {
  start: Play,
  request: ArrowRight,
  response: Sparkles,
  check: ScanSearch,
  verdict: Check,
  repair: RotateCw,
  wait: Timer,
  end: Check,
};

export interface Mark {
  shapes: IconNode;
  tone: Tone;
}

const SPAN_MARKS: Record<SpanType, Mark> = {
  model: { shapes: Sparkles, tone: 'assistant' },
  tool: { shapes: Wrench, tone: 'tool' },
  agent: { shapes: Bot, tone: 'agent' },
  retrieval: { shapes: Search, tone: 'tool' },
  function: { shapes: SquareFunction, tone: 'service' },
  other: { shapes: Box, tone: 'service' },
};

/** The icon and colour that stand for an event in every view. */
export function markOf(event: TraceEvent): Mark {
  if (event.isError) return { shapes: X, tone: 'error' };
  switch (event.kind) {
    case 'message': {
      if (event.role === 'system') return { shapes: Info, tone: 'neutral' };
      const kind = event.actor === undefined ? event.role : 'agent';
      return { shapes: event.role === 'user' && kind === 'agent' ? ArrowRight : PARTY_ICONS[kind], tone: kind };
    }
    case 'reasoning':
      return { shapes: Lightbulb, tone: 'neutral' };
    case 'tool_call':
      return { shapes: Wrench, tone: 'tool' };
    case 'tool_result':
      return { shapes: CornerDownLeft, tone: 'tool' };
    case 'step':
      if (event.phase === undefined)
        return event.level === 'info' ? { shapes: Info, tone: 'neutral' } : { shapes: TriangleAlert, tone: 'warning' };
      return {
        shapes: PHASE_ICONS[event.phase],
        tone: event.phase === 'verdict' || event.phase === 'end' ? 'success' : 'neutral',
      };
    case 'span':
      return SPAN_MARKS[event.type];
    case 'output':
      return { shapes: SquareTerminal, tone: 'tool' };
    case 'file_change':
      return { shapes: FilePen, tone: 'tool' };
    case 'unknown':
      return { shapes: Braces, tone: 'neutral' };
  }
}

export function badge(tone: Tone, text: string, shapes?: IconNode): TemplateResult {
  return html`<span class="badge ${tone}">${shapes && icon(shapes)}${text}</span>`;
}

export function unansweredBadge(run: Run): TemplateResult {
  return run.status === 'running' ? badge('running', 'waiting') : badge('warning', 'no result');
}

export function factLine(facts: readonly Fact[]): TemplateResult {
  return html`<p class="facts">
    ${facts.map(({ text, isFailure }) => html`<span class=${isFailure ? 'error toned' : ''}>${text}</span>`)}
  </p>`;
}
