import { define } from '../internal/define.ts';
import { TraceSearch } from './trace-search.ts';

define('trace-search', TraceSearch);

export { TraceSearch };

declare global {
  interface HTMLElementTagNameMap {
    'trace-search': TraceSearch;
  }
}
