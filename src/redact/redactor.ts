import type { LooseRun } from '../analysis/runs.ts';
import { isObject, type JsonObject } from '../json/values.ts';
import { Audit, type AuditEntry } from './audit.ts';
import { Masker, type RunMasker } from './masker.ts';
import { searchRule, spellingsOf, valuesRule } from './own-rules.ts';
import { parsePatterns } from './patterns.ts';
import { maskRun } from './mask-run.ts';
import { LONGEST_PATH } from './secret-paths.ts';
import { RedactingStream } from './stream.ts';
import { maskSurroundings } from './surroundings.ts';

export type { AuditEntry };

/** To know a run's secret files takes some 80 kB. A short run is soon read again, so only the latest are remembered. */
const REMEMBERED_RUNS = 64;
const SHORT_RUN = 1000;

export interface RedactorOptions {
  /** The text of a `--redact-patterns` file, or its lines. */
  patterns?: string | readonly string[];
  /** Secrets to mask wherever they stand. */
  values?: readonly string[];
}

/** True or absent for the built-in rules, and false for none. */
export type RedactOption = boolean | Redactor | RedactorOptions;

/** Masks credentials in text, data, runs and streams, and keeps count of them. */
export class Redactor extends Masker {
  readonly #options: RedactorOptions;
  readonly #paths: readonly RegExp[];
  readonly #spellings: readonly string[];
  readonly #audit = new Audit();
  readonly #shortRuns = new Set<object>();

  constructor(options: RedactorOptions = {}) {
    const patterns = parsePatterns(options.patterns ?? []);
    const spellings = spellingsOf(options.values ?? []);
    const rules = patterns.map(({ text }, index) => searchRule(`custom_${index + 1}`, text));
    super(spellings.length > 0 ? [valuesRule(spellings), ...rules] : rules);
    this.#options = options;
    this.#paths = patterns.flatMap(({ path }) => path ?? []);
    this.#spellings = spellings;
  }

  /** A new redactor, with an empty audit, that masks what this one does and also what `options` add. */
  with({ patterns = [], values = [] }: RedactorOptions = {}): Redactor {
    const own = this.#options;
    return new Redactor({
      patterns: [own.patterns ?? [], patterns].flat().join('\n'),
      values: [...(own.values ?? []), ...values],
    });
  }

  /** The whole run: its events, raw records, name and settings. */
  run<Subject extends LooseRun>(run: Subject): Subject {
    const masked = maskRun(run, this.within(run), (work) => this.rememberShapes(work));
    return isObject(masked.meta) ? { ...masked, meta: maskSurroundings(masked.meta, this.data) } : masked;
  }

  /** A trace's wrappers belong to no one run, and may quote the secret files of any. */
  wrappers(wrappers: readonly JsonObject[], runs: readonly LooseRun[]): JsonObject[] {
    if (wrappers.length === 0) return [];
    const events = runs.flatMap((run) => (this.within(run).files.copies === undefined ? [] : run.events));
    const { data } = this.within({ provider: '', system: null, events });
    return data.mask(wrappers).map((wrapper) => maskSurroundings(wrapper, data));
  }

  stream(): RedactingStream {
    return new RedactingStream(this.data.scanner, this.#spellings);
  }

  /** How many distinct secrets each rule has masked so far. Never their values. */
  audit(): AuditEntry[] {
    return this.#audit.entries();
  }

  override isSecretPath(path: string): boolean {
    if (super.isSecretPath(path)) return true;
    return path.length <= LONGEST_PATH && this.#paths.some((glob) => glob.test(path.replaceAll('\\', '/')));
  }

  protected override within(run: LooseRun, count?: number): RunMasker {
    const masker = super.within(run, count);
    if (masker.files.copies === undefined || run.events.length > SHORT_RUN) return masker;
    const [oldest = run.events] = this.#shortRuns.add(run.events);
    if (this.#shortRuns.size > REMEMBERED_RUNS) {
      this.#shortRuns.delete(oldest);
      this.runs.delete(oldest);
    }
    return masker;
  }

  protected override note(rule: string, secret: string): void {
    super.note(rule, secret);
    this.#audit.add(rule, secret);
  }
}

/** The redactor that a `redact` option asks for, or undefined where it turns redaction off. */
export function redactorOf(option: RedactOption = true): Redactor | undefined {
  if (option === false) return undefined;
  // By its methods, since a page may have made it with another bundle's copy of the class.
  const given = Object(option) as Redactor | RedactorOptions;
  return 'audit' in given ? given : new Redactor(given);
}
