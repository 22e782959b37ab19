import { RunBuilder } from './run-builder.ts';
import { TraceAssembly } from './trace-assembly.ts';

/** The one way in which a format's reader writes a trace. */
export class TraceBuilder extends TraceAssembly {
  constructor() {
    super({ RunBuilder });
  }
}
