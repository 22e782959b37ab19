import { nothing } from 'lit';
import { ViewElement } from '../internal/view-element.ts';

/**
 * Draws nothing yet.
 *
 * @tag trace-diff
 */
export class TraceDiff extends ViewElement {
  protected override renderRun(): unknown {
    return nothing;
  }
}
