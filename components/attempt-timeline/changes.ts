import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';
import type { AttemptChanges } from '../../src/analysis/diff/attempt-changes.ts';
import type { Attempt } from '../../src/model/trace.ts';
import { diffEngine } from '../internal/diff-engine.ts';
import type { Lens } from '../internal/lens.ts';
import { Memo } from '../internal/memo.ts';

/** What changed from one attempt to the next, worked out only for the attempts that are drawn. */
export class ChangesController {
  readonly #host: ReactiveControllerHost;
  readonly #known = new WeakMap<object, { changes: Memo<AttemptChanges>; isOpen: boolean }>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  render(lens: Lens, previous: Attempt, attempt: Attempt, reveals: boolean): TemplateResult {
    const engine = diffEngine.moduleFor(this.#host);
    const { run } = lens;
    // A replay shows a span without its outcome until it ends.
    const isPending = lens.isReplaying && attempt.status === 'running' && run.events[attempt.group]?.kind === 'span';
    const say = (text: string): TemplateResult => html`<p class="since">${text}</p>`;
    if (engine === undefined || isPending)
      return say(diffEngine.failureFor(this.#host) === undefined ? 'Comparing…' : 'Could not load the comparison');
    const state = this.#known.get(attempt) ?? { changes: new Memo<AttemptChanges>(), isOpen: false };
    this.#known.set(attempt, state);
    const { changes, unchanged } = state.changes.get([attempt.events.length, attempt.status, reveals], () =>
      engine.changesOfAttempt(run, previous, attempt, (event) => lens.see(event)),
    );
    const open = (): void => {
      state.isOpen = true;
      this.#host.requestUpdate();
    };
    return html`${say(`${changes.length > 0 ? 'Changed' : 'Nothing changed'} since attempt ${previous.number}`)}
    ${engine.renderChanges(engine, engine.showChanges(changes, state.isOpen), open)}
    ${unchanged.length > 0 ? html`<p class="caption muted">Same ${unchanged.join(', same ')}</p>` : nothing}`;
  }
}
