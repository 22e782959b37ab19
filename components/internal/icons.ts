import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';

/** As Lucide has it. The package ships its icons, so its declarations cannot name that library. */
export type IconNode = readonly (readonly [tag: string, attributes: Record<string, string | number | undefined>])[];

const SVG = 'http://www.w3.org/2000/svg';
const drawn = new WeakMap<IconNode, Element>();

function svgElement(tag: string, attributes: Record<string, unknown>): Element {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

function draw(shapes: IconNode): Node {
  let original = drawn.get(shapes);
  if (original === undefined) {
    original = svgElement('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true });
    original.append(...shapes.map(([tag, attributes]) => svgElement(tag, attributes)));
    drawn.set(shapes, original);
  }
  return original.cloneNode(true);
}

/** A Lucide icon, as decoration: the text beside it carries the meaning. */
export function icon(shapes: IconNode): unknown {
  return guard([shapes], () => draw(shapes));
}

/** A button that is really disabled would drop the focus, so this one only says that it is. */
export function iconButton(label: string, shapes: IconNode, action: () => void, disabled = false): TemplateResult {
  const onClick = (): void => (disabled ? undefined : action());
  return html`<button aria-label=${label} title=${label} aria-disabled=${disabled} @click=${onClick}>
    ${icon(shapes)}
  </button>`;
}
