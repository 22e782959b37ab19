import { html, nothing, type TemplateResult } from 'lit';
import { excerpt, SYSTEM_PROMPT_KEY } from '../../src/view/labels.ts';
import { formatDuration, formatInteger } from '../../src/view/quantities.ts';
import type { Lens } from '../internal/lens.ts';
import { factTable, section, valueSection } from './section.ts';
import { usageFacts } from './usage-facts.ts';

/** What the detail shows while no event is selected. */
export function renderRunOverview(lens: Lens, format: string, cost: string | undefined): TemplateResult {
  const { run } = lens;
  const prompt = lens.at(SYSTEM_PROMPT_KEY);
  const count = (value: number): string | undefined => (value > 0 ? formatInteger(value) : undefined);
  const facts = factTable({
    Id: excerpt(lens.mask(run.id)),
    Format: excerpt(format),
    Model: run.model && excerpt(run.model),
    Started:
      run.origin === undefined
        ? undefined
        : new Date(run.origin).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' }),
    Duration: run.duration === undefined ? undefined : formatDuration(run.duration),
    Events: formatInteger(run.events.length),
    'Model calls': count(run.modelCalls),
    'Tool calls': count(run.toolCalls),
    'Sub-agents': count(run.agents.length),
    ...usageFacts(run.usage),
    Cost: cost,
  });
  return html`${section('Run', facts)}${prompt?.kind === 'message' ? valueSection('System prompt', prompt.text, false) : nothing}`;
}
