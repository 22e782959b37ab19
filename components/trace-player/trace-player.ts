import { nothing } from 'lit';
import { ViewElement } from '../internal/view-element.ts';

/**
 * Draws nothing yet.
 *
 * @tag trace-player
 */
export class TracePlayer extends ViewElement {
  protected override renderRun(): unknown {
    return nothing;
  }
}
