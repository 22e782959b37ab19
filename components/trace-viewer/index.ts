import '../run-list/index.ts';
import '../run-inspector/index.ts';
import '../event-detail/index.ts';
import '../trace-search/index.ts';
import '../trace-player/index.ts';
import { define } from '../internal/define.ts';
import { TraceViewer } from './trace-viewer.ts';

define('trace-viewer', TraceViewer);

export { TraceViewer };

declare global {
  interface HTMLElementTagNameMap {
    'trace-viewer': TraceViewer;
  }
}
