import { nothing } from 'lit';
import { ViewElement } from '../internal/view-element.ts';

/**
 * Draws nothing yet.
 *
 * @tag trace-findings
 */
export class TraceFindings extends ViewElement {
  protected override renderRun(): unknown {
    return nothing;
  }
}
