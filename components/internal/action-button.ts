import { html, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { Check, CircleAlert, Copy, type IconNode } from 'lucide';
import { messageOf } from '../../src/model/error.ts';
import { icon } from './icons.ts';

export interface Action {
  label: string;
  /** Shown beside the icon where there is room. Without it the button is an icon. */
  text?: string;
  shapes: IconNode;
  /** Said once it has worked. */
  done: string;
  perform: () => Promise<void>;
}

const FEEDBACK_TIME = 1600;

class ActionButton extends AsyncDirective {
  #action: Action | undefined;
  #isDisabled = false;
  #outcome: { text: string; failed: boolean } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  render(action: Action, isDisabled = false): TemplateResult {
    this.#action = action;
    this.#isDisabled = isDisabled;
    const outcome = this.#outcome;
    const shapes = outcome === undefined ? action.shapes : outcome.failed ? CircleAlert : Check;
    return html`<button
        aria-label=${action.label}
        title=${action.label}
        ?disabled=${isDisabled}
        @click=${this.#perform}
      >
        ${icon(shapes)}${action.text && html`<span class="wordy">${action.text}</span>`}
      </button>
      <span role="status" class=${outcome?.failed ? 'failure error toned' : 'spoken'}>${outcome?.text}</span>`;
  }

  protected override disconnected(): void {
    clearTimeout(this.#timer);
    this.#outcome = undefined;
  }

  readonly #perform = async (): Promise<void> => {
    try {
      await this.#action?.perform();
      this.#show({ text: this.#action?.done ?? '', failed: false }, FEEDBACK_TIME);
    } catch (error) {
      this.#show({ text: messageOf(error), failed: true }, 5 * FEEDBACK_TIME);
    }
  };

  #show(outcome: { text: string; failed: boolean } | undefined, time?: number): void {
    if (!this.isConnected || this.#action === undefined) return;
    clearTimeout(this.#timer);
    this.#outcome = outcome;
    this.setValue(this.render(this.#action, this.#isDisabled));
    if (time !== undefined) this.#timer = setTimeout(() => this.#show(undefined), time);
  }
}

/** A button that says whether what it did worked. */
export const actionButton = directive(ActionButton);

export function copyAction(label: string, content: () => Promise<string>, text?: string): Action {
  const perform = async (): Promise<void> => {
    if (!isSecureContext) throw new Error('The browser allows copying only on HTTPS pages.');
    // Handing over a promise keeps the click's permission while the text is made.
    const blob = content().then((copied) => new Blob([copied], { type: 'text/plain' }));
    await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })])]);
  };
  return { label, text, shapes: Copy, done: 'Copied', perform };
}
