import { html, nothing, type TemplateResult } from 'lit';
import type { EventKey, SpanEvent } from '../../src/model/events.ts';
import { excerpt } from '../../src/view/labels.ts';
import { formatCost, formatDuration, formatInteger } from '../../src/view/quantities.ts';
import type { Lens } from '../internal/lens.ts';
import { spanFlags } from '../internal/span-flags.ts';
import { renderCall } from './call-overview.ts';
import { eventLinks } from './event-links.ts';
import { factTable, fieldSection, section } from './section.ts';
import { usageFacts } from './usage-facts.ts';

function isEmpty(value: unknown): boolean {
  return (
    value === undefined ||
    value === null ||
    value === '' ||
    (typeof value === 'object' && Object.keys(value).length === 0)
  );
}

export function renderSpan(lens: Lens, span: SpanEvent, choose: (key: EventKey) => void): TemplateResult {
  const { run } = lens;
  const { restatedUsage, cost, time } = span;
  const parent = run.events[span.parent ?? -1];
  const lifted = lens.liftedFrom(span.key);
  const optional = (title: string, field: keyof SpanEvent): unknown =>
    isEmpty(span[field]) ? nothing : fieldSection(title, lens, span, field);
  const call = renderCall(span);
  const facts = factTable({
    Function: call ? excerpt(String(span.attributes?.fnId)) : undefined,
    Service: span.service && excerpt(span.service),
    Model: span.model && excerpt(span.model),
    Starts:
      time === undefined || parent?.time === undefined
        ? undefined
        : `${formatDuration(time - parent.time)} after its parent`,
    ...usageFacts(span.usage),
    Restates: restatedUsage && `${formatInteger(restatedUsage.total)} tokens, which are counted in the spans below`,
    Cost: cost === undefined ? undefined : formatCost(cost),
    Id: excerpt(span.id),
  });
  return html`${(lens.hasEnded(span.key) ? spanFlags(span, parent) : []).map(({ meaning }) => html`<p part="section" class="explanation warning">${meaning}</p>`)}
  ${optional('Error', 'error')}${lifted.length === 0 ? nothing : section('New in this span', eventLinks(lifted, lens, choose))}
  ${call ?? html`<div class="pair">${optional('Input', 'input')}${optional('Output', 'output')}</div>`}
  ${section('Span', facts)}${call ? nothing : optional('Attributes', 'attributes')}${optional('Logs', 'logs')}`;
}
