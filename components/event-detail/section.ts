import { html, nothing, type TemplateResult } from 'lit';
import { textOf } from '../../src/json/stringify.ts';
import type { TraceEvent } from '../../src/model/events.ts';
import type { Masker } from '../../src/redact/masker.ts';
import { actionButton, copyAction } from '../internal/action-button.ts';
import { renderValue } from '../internal/content/value.ts';
import type { Lens } from '../internal/lens.ts';

type Copied = (masker: Masker) => unknown;

/** What is copied leaves the page, so it is redacted, also where the screen shows it as it is. */
export function copyButton(label: string, value: Copied): unknown {
  const text = async (): Promise<string> => {
    const { masker } = await import('../internal/screen-masker.ts');
    return textOf(masker.value(value(masker)), 2);
  };
  return actionButton(copyAction(label, text));
}

export function section(title: string, content: unknown, copied?: Copied): TemplateResult {
  return html`<div part="section" class="section" role="group" aria-label=${title}>
    <div class="caption">
      <b class="grow">${title}</b>${copied ? copyButton(`Copy ${title.toLowerCase()}`, copied) : nothing}
    </div>
    <div>${content}</div>
  </div>`;
}

export function valueSection(title: string, value: unknown, isCode = true): TemplateResult {
  return section(title, renderValue(value, title, isCode), () => value);
}

/** A field of an event. Only the event as a whole tells whether that is the content of a secret file. */
export function fieldSection<Event extends TraceEvent>(
  title: string,
  lens: Lens,
  event: Event,
  field: keyof Event,
): TemplateResult {
  return section(title, renderValue(event[field], title), (masker) => masker.event(event, lens.run)[field]);
}

/** Names and values, leaving out those that are not known. */
export function factTable(facts: Record<string, string | undefined>): TemplateResult {
  return html`<dl>
    ${Object.entries(facts).map(([name, value]) =>
      value === undefined
        ? nothing
        : html`<dt>${name}</dt>
            <dd>${value}</dd>`,
    )}
  </dl>`;
}
