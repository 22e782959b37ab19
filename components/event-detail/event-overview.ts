import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { isObject } from '../../src/json/values.ts';
import type { EventKey, StepEvent, ToolCallEvent, ToolResultEvent, TraceEvent } from '../../src/model/events.ts';
import type { DiffLine } from '../../src/view/edits.ts';
import { explainFailure, reproductionOf } from '../../src/view/failure.ts';
import { excerpt } from '../../src/view/labels.ts';
import { formatCost } from '../../src/view/quantities.ts';
import { payloads } from '../internal/content/payloads.ts';
import { renderDiff } from '../internal/content/diff.ts';
import { renderParts } from '../internal/content/parts.ts';
import { renderValue } from '../internal/content/value.ts';
import type { Lens } from '../internal/lens.ts';
import { eventLinks } from './event-links.ts';
import { copyButton, factTable, fieldSection, section, valueSection } from './section.ts';
import { renderSpan } from './span-overview.ts';
import { usageFacts } from './usage-facts.ts';

/** The rest of a long change is in the arguments, the content or the raw record. */
const DIFF_LINES = 300;

export interface Exchange {
  call?: ToolCallEvent;
  result?: ToolResultEvent;
}

/** A call and its result are shown together, whichever is selected. */
export function exchangeOf(lens: Lens, event: TraceEvent): Exchange | undefined {
  if (event.kind === 'tool_call') return { call: event, result: lens.at(event.result) as ToolResultEvent | undefined };
  return event.kind === 'tool_result'
    ? { call: lens.at(event.call) as ToolCallEvent | undefined, result: event }
    : undefined;
}

function contentSection(
  title: string,
  lens: Lens,
  event: TraceEvent & { text: string },
  isCode: boolean,
): TemplateResult {
  const { text, parts } = event;
  const words = text === '' && parts !== undefined ? nothing : renderValue(text, title, isCode);
  return section(
    title,
    html`${words}${renderParts(parts)}`,
    text === '' ? undefined : (masker): string => masker.event(event, lens.run).text,
  );
}

function absent(title: string, text: string): TemplateResult {
  return section(title, html`<p class="absent">${text}</p>`);
}

function changeSection(lines: DiffLine[] | undefined): unknown {
  if (lines === undefined || lines.length === 0) return nothing;
  const cut: DiffLine[] =
    lines.length > DIFF_LINES ? [{ type: 'heading', text: `And ${lines.length - DIFF_LINES} more lines` }] : [];
  return section('Change', renderDiff([...lines.slice(0, DIFF_LINES), ...cut]));
}

function renderExchange(lens: Lens, { call, result }: Exchange): TemplateResult {
  const hasArguments = call !== undefined && !(isObject(call.args) && Object.keys(call.args).length === 0);
  const args = hasArguments
    ? fieldSection('Arguments', lens, call, 'args')
    : absent('Arguments', call ? 'None' : 'The call is not in the log.');
  const missing = lens.run.status === 'running' ? 'No result yet.' : 'No result was recorded for this call.';
  return html`${changeSection(payloads.module?.editOf(call?.args))}
    <div class="pair ${result?.isError ? 'failed' : ''}">
      ${args}${result ? contentSection(result.isError ? 'Error' : 'Result', lens, result, true) : absent('Result', missing)}
    </div>`;
}

function renderSubAgent(lens: Lens, call: ToolCallEvent | undefined, choose: (key: EventKey) => void): unknown {
  const { run } = lens;
  if (call === undefined || !run.agents.some((agent) => agent.call === call.key)) return nothing;
  return section(
    'Sub-agent',
    eventLinks(
      run.events.filter(({ parent }) => parent === call.key),
      lens,
      choose,
    ),
  );
}

const STEP_TEXT_TITLES: Partial<Record<string, string>> = {
  request: 'Prompt',
  response: 'Output',
  repair: 'Repair',
  verdict: 'Issues',
};

function renderStep(lens: Lens, step: StepEvent): TemplateResult {
  const title = STEP_TEXT_TITLES[step.phase ?? ''] ?? 'Message';
  return html`${step.text === '' ? nothing : contentSection(title, lens, step, step.phase === 'response')}${valueSection('Data', step.data)}`;
}

function renderBody(lens: Lens, event: TraceEvent, choose: (key: EventKey) => void): TemplateResult {
  switch (event.kind) {
    case 'message':
      return contentSection('Message', lens, event, false);
    case 'reasoning':
      return event.text === ''
        ? absent('Reasoning', 'The log does not hold the text.')
        : contentSection('Reasoning', lens, event, false);
    case 'step':
      return renderStep(lens, event);
    case 'span':
      return renderSpan(lens, event, choose);
    case 'output':
      return contentSection('Output', lens, event, true);
    case 'file_change':
      return html`${section('File', html`<div class="text code">${event.path}</div>`)}${event.diff ? (payloads.module ? changeSection(payloads.module.changeOf(event)) : fieldSection('Change', lens, event, 'diff')) : nothing}${event.content === undefined ? nothing : fieldSection('Content', lens, event, 'content')}`;
    case 'unknown':
      return valueSection('Record', event.value);
    default:
      return renderExchange(lens, exchangeOf(lens, event) ?? {});
  }
}

function renderReproduction(lens: Lens, error: TraceEvent): unknown {
  return guard([error, lens.run.events.length], () => {
    const { run } = lens;
    const payload = reproductionOf(run, error, (event) => lens.see(event));
    if (payload === undefined) return nothing;
    // A call's input and error are on show already.
    if (error.kind === 'step') return valueSection('Reproduction', payload);
    return html`<div part="section" class="section caption">
      <b class="grow">Reproduction</b
      ><span class="muted">as JSON</span
      >${copyButton('Copy reproduction', (masker) => reproductionOf(run, error, (event) => masker.event(event, run)))}
    </div>`;
  });
}

/** An event in the form that suits its kind. */
export function renderEventOverview(lens: Lens, event: TraceEvent, choose: (key: EventKey) => void): TemplateResult {
  const { run } = lens;
  const exchange = exchangeOf(lens, event);
  const outcome = exchange?.result ?? event;
  const reply = exchange?.call ?? event;
  const explanation = html`<p part="section" class="explanation ${outcome.recovered ? 'neutral' : 'error'}">
    ${outcome.isError ? explainFailure(run, outcome) : ''}
  </p>`;
  const modelCall = event.kind === 'span' ? undefined : (reply.usage ?? reply.model);
  const span = run.events[outcome.span ?? -1];
  return html`${outcome.isError ? explanation : nothing}${renderBody(lens, event, choose)}${renderSubAgent(lens, exchange?.call, choose)}
  ${outcome.isError ? renderReproduction(lens, outcome) : nothing}
  ${modelCall === undefined ? nothing : section('Model call', factTable({ Model: reply.model && excerpt(reply.model), ...usageFacts(reply.usage), Cost: reply.cost === undefined ? undefined : formatCost(reply.cost) }))}
  ${span === undefined ? nothing : section('From the span', eventLinks([span], lens, choose))}`;
}
