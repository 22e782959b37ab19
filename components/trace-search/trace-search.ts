import { nothing } from 'lit';
import { ViewElement } from '../internal/view-element.ts';

/**
 * Draws nothing yet.
 *
 * @tag trace-search
 */
export class TraceSearch extends ViewElement {
  protected override renderRun(): unknown {
    return nothing;
  }
}
