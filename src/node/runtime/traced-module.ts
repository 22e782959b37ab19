import { Call } from './call.ts';
import { declareClass, type ClassFacts } from './classes.ts';
import { context, followPromises } from './context.ts';
import { GeneratorCall } from './generator-call.ts';
import { journal } from './journal.ts';
import { Probe } from './probe.ts';
import { giveUpWaiting } from './returned-promises.ts';
import { settings } from './settings.ts';
import { onEnding } from './shutdown.ts';
import { Site, type ScopeReader, type SiteFacts } from './site.ts';

const UNRECORDED = new Probe();
let hasStarted = false;

function start(): void {
  hasStarted = true;
  followPromises();
  onEnding((isCertain) => {
    journal.isEnding ||= isCertain;
    giveUpWaiting();
    journal.flush();
  });
}

/** The runtime as one instrumented file sees it. */
export class TracedModule {
  readonly #root: string;
  readonly #path: string;
  readonly #facts: SiteFacts[];
  readonly #sites: (Site | undefined)[];

  constructor(root: string, path: string, facts: SiteFacts[]) {
    this.#root = root;
    this.#path = path;
    this.#facts = facts;
    this.#sites = facts.map(() => undefined);
    if (!hasStarted) start();
  }

  declareClass(target: { prototype: object }, facts: ClassFacts): void {
    declareClass(this.#path, target, facts);
  }

  enter(index: number, args: ArrayLike<unknown>, read?: ScopeReader): Probe {
    if (context.isRecording) return UNRECORDED;
    context.isRecording = true;
    try {
      const site = (this.#sites[index] ??= new Site(this.#root, this.#path, this.#facts[index] as SiteFacts));
      if (site.calls < settings.maxCalls && !journal.isFull) {
        const call = site.facts.isGenerator ? new GeneratorCall(site, read) : new Call(site, read);
        call.begin(args);
        return call;
      }
    } catch {
      // Out of stack. Whether that ends the program is up to its own calls.
    } finally {
      context.isRecording = false;
    }
    if (context.current !== undefined) context.current.unrecorded++;
    return UNRECORDED;
  }
}
