import { OnDemand } from '../on-demand.ts';

/** An element that shows payloads waits for this. If it cannot be fetched, edits show as arguments and output is plain. */
export const payloads = new OnDemand(() => import('../../../src/lazy/payloads.ts'));
