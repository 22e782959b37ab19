import { nothing } from 'lit';
import { ViewElement } from '../internal/view-element.ts';

/**
 * Draws nothing yet.
 *
 * @tag trace-terminal
 */
export class TraceTerminal extends ViewElement {
  protected override renderRun(): unknown {
    return nothing;
  }
}
