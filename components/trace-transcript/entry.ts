import { html, nothing, type TemplateResult } from 'lit';
import { ChevronRight } from 'lucide';
import type { MessageEvent, ReasoningEvent, StepEvent, TraceEvent } from '../../src/model/events.ts';
import { clockOf, excerpt, titleOf } from '../../src/view/labels.ts';
import { withoutErased } from '../../src/view/overwritten.ts';
import { renderParts } from '../internal/content/parts.ts';
import { findingBadge } from '../internal/finding-marks.ts';
import { icon } from '../internal/icons.ts';
import { badge, markOf } from '../internal/marks.ts';
import { callCard, fileCard, loneResultCard, plainCard, spanCard, valueBlock, type EntryContext } from './cards.ts';

/** Everything in an entry that can be opened, for the Enter key. */
export function openablesOf({ key }: TraceEvent): string[] {
  return ['fold', 'input', 'output', 'error'].map((name) => `${key}:${name}`);
}

function body(
  { key, text, parts }: MessageEvent | ReasoningEvent,
  isMarkdown: boolean,
  { reading }: EntryContext,
): TemplateResult {
  const words =
    text.trim() === ''
      ? parts
        ? nothing
        : html`<p class="absent">Empty</p>`
      : reading.words(`${key}:output`, text, isMarkdown);
  return html`${words}${renderParts(parts)}`;
}

function speech(message: MessageEvent, context: EntryContext): TemplateResult {
  const { run } = context.lens;
  const { shapes, tone } = markOf(message);
  const agent =
    message.role === 'assistant' && message.actor !== undefined
      ? run.agents.find(({ id }) => id === message.actor)
      : undefined;
  const time = clockOf(run, message);
  // People type plain text, in which stars and underscores mean themselves, unless they go to the trouble of a fence.
  const isMarkdown = message.role === 'assistant' || message.text.includes('```');
  return html`<div class="speech ${tone} ${message.role === 'user' ? 'asks' : ''}">
    <div class="byline">
      <span class="mark toned">${icon(shapes)}</span
      ><b class="clip toned">${agent ? excerpt(agent.name) : titleOf(message)}</b>
      ${message.note && badge('neutral', excerpt(message.note))}${findingBadge(context.findings?.at(message.key))}<span
        class="grow"
      ></span
      ><span class="figure">${time}</span>
    </div>
    ${body(message, isMarkdown, context)}
  </div>`;
}

/** One line, which opens. */
function aside(
  event: MessageEvent | ReasoningEvent | StepEvent,
  content: () => unknown,
  { lens, reading, findings }: EntryContext,
): TemplateResult {
  const id = `${event.key}:fold`;
  const isOpen = reading.isOpen(id);
  const { shapes, tone } = markOf(event);
  return html`<div class="aside ${tone}">
    <button class="fold" aria-expanded=${isOpen} @click=${(): void => reading.toggle(id)}>
      ${icon(ChevronRight)}<span class="mark toned">${icon(shapes)}</span
      ><b class="toned">${titleOf(event)}</b>
      ${event.note && badge('neutral', excerpt(event.note))}${findingBadge(findings?.at(event.key))}<span class="clip"
        >${isOpen ? '' : lens.labelOf(event)}</span
      >
    </button>
    ${isOpen ? html`<div class="unfolded">${content()}</div>` : nothing}
  </div>`;
}

export function renderEntry(event: TraceEvent, context: EntryContext): TemplateResult {
  switch (event.kind) {
    case 'message':
      return event.role === 'system'
        ? aside(event, () => body(event, false, context), context)
        : speech(event, context);
    case 'reasoning':
      return aside(event, () => body(event, true, context), context);
    case 'step': {
      const { reading } = context;
      const words = (): unknown => event.text && reading.words(`${event.key}:output`, event.text, false);
      return aside(event, () => [words(), valueBlock(`${event.key}:input`, event.data, reading)], context);
    }
    case 'tool_call':
      return callCard(event, context);
    case 'tool_result':
      return loneResultCard(event, context);
    case 'span':
      return spanCard(event, context);
    case 'file_change':
      return fileCard(event, context);
    case 'output':
      return plainCard(event, context.reading.exact ? event.text : withoutErased(event.text), context);
    case 'unknown':
      return plainCard(event, event.value, context);
  }
}
