import { nothing } from 'lit';
import { ViewElement } from '../internal/view-element.ts';

/**
 * Draws nothing yet.
 *
 * @tag trace-files
 */
export class TraceFiles extends ViewElement {
  protected override renderRun(): unknown {
    return nothing;
  }
}
