import { define } from '../internal/define.ts';
import { TracePlayer } from './trace-player.ts';

define('trace-player', TracePlayer);

export { TracePlayer };

declare global {
  interface HTMLElementTagNameMap {
    'trace-player': TracePlayer;
  }
}
