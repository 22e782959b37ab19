import '../trace-sequence/index.ts';
import '../trace-transcript/index.ts';
import '../trace-waterfall/index.ts';
import '../attempt-timeline/index.ts';
import '../trace-terminal/index.ts';
import '../trace-files/index.ts';
import '../trace-findings/index.ts';
import '../trace-diff/index.ts';
import { define } from '../internal/define.ts';
import { RunInspector } from './run-inspector.ts';

define('run-inspector', RunInspector);

export { RunInspector };

declare global {
  interface HTMLElementTagNameMap {
    'run-inspector': RunInspector;
  }
}
