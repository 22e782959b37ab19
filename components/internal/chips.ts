import { html, nothing, type TemplateResult } from 'lit';

export function chip(label: string, isOn: boolean, toggle: () => void): TemplateResult {
  return html`<button class="chip" aria-pressed=${isOn} @click=${toggle}><span class="clip">${label}</span></button>`;
}

export function chipGroup(heading: string, chips: readonly TemplateResult[]): unknown {
  if (chips.length === 0) return nothing;
  return html`<div role="group" aria-label=${heading}><span class="heading">${heading}</span>${chips}</div>`;
}
