import { define } from '../internal/define.ts';
import { TraceTerminal } from './trace-terminal.ts';

define('trace-terminal', TraceTerminal);

export { TraceTerminal };

declare global {
  interface HTMLElementTagNameMap {
    'trace-terminal': TraceTerminal;
  }
}
