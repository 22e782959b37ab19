import type { LooseRun } from '../analysis/runs.ts';
import type { TraceEvent } from '../model/events.ts';
import { nameFromPrompt } from '../model/run-name.ts';
import { DataMasker, goesByShapeAlone } from './data-masker.ts';
import { SecretFiles } from './files/secret-files.ts';
import { maskFragments, type FragmentSearch } from './fragments.ts';
import { maskOf, type Rule } from './rule.ts';
import { SECRET_FILE } from './rules/secret-patch.ts';
import { isSecretPath } from './secret-paths.ts';
import { stringsIn } from './strings-in.ts';

/** Masks the parts of one run, knowing its secret files. */
export interface RunMasker {
  files: SecretFiles;
  data: DataMasker;
}

export function maskEvent<Event extends TraceEvent>(event: Event, { files, data }: RunMasker): Event {
  return data.mask(files.hides(event) ? { ...event, text: maskOf(SECRET_FILE) } : event);
}

/** A name that is the start of a prompt is cut again from the masked prompt, where a secret has its context. */
export function maskName({ name = '', id = '', events }: LooseRun, { data }: RunMasker): string {
  const prompt = events.find((event) => event.kind === 'message' && event.role === 'user');
  const text = prompt?.kind === 'message' && typeof prompt.text === 'string' ? prompt.text : '';
  const masked = nameFromPrompt(text) === name ? data.mask(text) : text;
  return data.mask(masked === text ? name : nameFromPrompt(masked) || id);
}

/** The part of a `Redactor` that a page needs to mask what is on screen. It never changes its input. */
export class Masker {
  /** Tried besides the built-in ones. */
  readonly ownRules: readonly Rule[];
  /** By a run's list of events. */
  protected readonly runs = new WeakMap<object, RunMasker>();
  #data: DataMasker | undefined;
  /** Hears of what is masked by its shape alone, while `rememberShapes` is at work. */
  #shapes: Set<string> | undefined;

  constructor(rules: readonly Rule[] = []) {
    this.ownRules = rules;
  }

  /** The text with each credential replaced by `[REDACTED:<rule id>]`. */
  text(text: string): string {
    return this.data.scanner.mask(text);
  }

  /** Data with its strings, keys and secret-named values masked. It shares its unchanged parts with the input. */
  value<Value>(value: Value): Value {
    return this.data.mask(value);
  }

  /** The event masked, also of what the run's tools read from secret files or wrote to them. */
  event<Event extends TraceEvent>(event: Event, run: LooseRun): Event {
    return maskEvent(event, this.within(run));
  }

  /** The event's source record and then those merged into it, masked also of secrets that are spread over several. */
  records(event: TraceEvent, run: LooseRun): unknown[] {
    const { data } = this.within(run);
    const indexes = [event.record, ...(event.merged ?? [])];
    const records = indexes.map((index) => run.records?.[index]);
    const shapes = this.rememberShapes(() => data.mask(event));
    const standIns = maskFragments(
      records,
      fragmentSearch(data, shapes, () => event, [event]),
    );
    return records.map((record, index) => data.mask(record, standIns.records.has(index) ? standIns : undefined));
  }

  /** Masking any part of a run first reads all of it. This reads `count` events ahead of time, and returns how many are left. */
  readAhead(run: LooseRun, count: number): number {
    return run.events.length - this.within(run, count).files.known;
  }

  nameOf(run: LooseRun): string {
    return maskName(run, this.within(run));
  }

  /** Whether the contents of a file at this path are masked. */
  isSecretPath(path: string): boolean {
    return isSecretPath(path);
  }

  protected get data(): DataMasker {
    return (this.#data ??= this.#dataMasker(this.ownRules));
  }

  protected note(rule: string, secret: string): void {
    if (goesByShapeAlone(rule)) this.#shapes?.add(secret);
  }

  /** The secrets that `work` masks by their shape alone. */
  protected rememberShapes(work: () => void): Set<string> {
    const shapes = (this.#shapes = new Set());
    work();
    this.#shapes = undefined;
    return shapes;
  }

  protected within({ events }: LooseRun, count?: number): RunMasker {
    let masker = this.runs.get(events);
    if (masker === undefined)
      this.runs.set(events, (masker = { files: new SecretFiles(this.data.scanner), data: this.data }));
    const { files } = masker;
    if (files.catchUp(events, count) && files.copies) masker.data = this.#dataMasker([files.copies, ...this.ownRules]);
    return masker;
  }

  #dataMasker(rules: readonly Rule[]): DataMasker {
    const hidesFile = (path: string): boolean => {
      const isSecret = typeof path === 'string' && this.isSecretPath(path);
      // A file is counted by its name, since one tool gives its whole path and another does not.
      if (isSecret) this.note(SECRET_FILE, path.split(/[\\/]/).at(-1) ?? path);
      return isSecret;
    };
    const note = (rule: string, secret: string): void => {
      if (rule !== SECRET_FILE) this.note(rule, secret);
    };
    return new DataMasker({ rules, hidesFile, note }, (path) => this.isSecretPath(path));
  }
}

/** Ids joined end to end look like any token, so a shape counts in joined fragments only if an event had it whole. */
export function fragmentSearch(
  { scanner }: DataMasker,
  shapes: Pick<ReadonlySet<string>, 'has'>,
  ownerOf: (record: number) => TraceEvent | undefined,
  events: readonly TraceEvent[],
): FragmentSearch {
  let wholeTexts: Set<string> | undefined;
  return {
    find: (text) => scanner.find(text, (rule, secret) => !goesByShapeAlone(rule) || shapes.has(secret)),
    ownerOf,
    isWhole: (text) => (wholeTexts ??= stringsIn(events.filter(({ kind }) => kind !== 'unknown'))).has(text),
  };
}
