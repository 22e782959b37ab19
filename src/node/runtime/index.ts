// `traceglass/runtime`: what instrumented code imports.
import { journal } from './journal.ts';
import type { SiteFacts } from './site.ts';
import { TracedModule } from './traced-module.ts';

interface Runtime {
  traceModule: (root: string, path: string, facts: SiteFacts[]) => TracedModule;
  flush: () => void;
}

// Copies of this module in one program share the first, and so one call tree. Code from the module hook finds it here.
const shared = globalThis as { __traceglass?: Runtime };
const runtime: Runtime = shared.__traceglass ?? {
  traceModule: (root, path, facts) => new TracedModule(root, path, facts),
  flush: () => journal.flush(),
};
if (shared.__traceglass === undefined) Object.defineProperty(shared, '__traceglass', { value: runtime });

/** Called by instrumented code, once for each file. */
export const traceModule: Runtime['traceModule'] = runtime.traceModule;

/** Writes the lines that are still held back, for a program that reads its own trace. */
export const flush: Runtime['flush'] = runtime.flush;
