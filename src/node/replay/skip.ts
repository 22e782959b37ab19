import { TraceError } from '../../model/error.ts';

/** Why a call cannot be replayed, as a clause about it. */
export class Skip extends TraceError {}
