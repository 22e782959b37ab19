import { define } from '../internal/define.ts';
import { TraceDiff } from './trace-diff.ts';

define('trace-diff', TraceDiff);

export { TraceDiff };

declare global {
  interface HTMLElementTagNameMap {
    'trace-diff': TraceDiff;
  }
}
