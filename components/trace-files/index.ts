import { define } from '../internal/define.ts';
import { TraceFiles } from './trace-files.ts';

define('trace-files', TraceFiles);

export { TraceFiles };

declare global {
  interface HTMLElementTagNameMap {
    'trace-files': TraceFiles;
  }
}
