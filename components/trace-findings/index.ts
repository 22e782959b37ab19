import { define } from '../internal/define.ts';
import { TraceFindings } from './trace-findings.ts';

define('trace-findings', TraceFindings);

export { TraceFindings };

declare global {
  interface HTMLElementTagNameMap {
    'trace-findings': TraceFindings;
  }
}
