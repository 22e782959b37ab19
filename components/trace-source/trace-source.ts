import { css, html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { TraceElement } from '../internal/trace-element.ts';
import { UrlState } from '../internal/url-state.ts';

/**
 * Holds one trace, and the selection in it, for the elements inside it and those that name it in `for`. It draws
 * nothing itself.
 *
 * @tag trace-source
 * @slot - Any layout, with the elements that show the trace anywhere in it.
 */
export class TraceSource extends TraceElement {
  static override styles = css`
    :host(:not([hidden])) {
      display: contents;
    }
    :host([theme='light']) {
      color-scheme: light;
    }
    :host([theme='dark']) {
      color-scheme: dark;
    }
  `;

  /** When to fetch `src`: at once or, if `lazy`, as an element that shows its trace nears the viewport. */
  override loading: 'lazy' | 'eager' = 'eager';

  /** Keeps the run, tab, selection and filter in the page's URL fragment, and opens where that says. */
  @property({ type: Boolean, attribute: 'with-url' }) withUrl = false;

  constructor() {
    super();
    new UrlState(this, () => (this.withUrl ? this.controller.store : undefined));
  }

  protected override render(): TemplateResult {
    return html`<slot></slot>`;
  }
}
