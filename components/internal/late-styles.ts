import type { CSSResult } from 'lit';

/** Adds styles that came with a module which is loaded on first use. Adding them again does nothing. */
export function adoptLateStyles({ shadowRoot }: Element, styles: CSSResult | undefined): void {
  const sheets = shadowRoot?.adoptedStyleSheets;
  const sheet = styles?.styleSheet;
  if (sheet !== undefined && sheets?.includes(sheet) === false) sheets.push(sheet);
}
