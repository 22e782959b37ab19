import type { LooseRun } from '../analysis/runs.ts';
import type { JsonObject } from '../json/values.ts';
import { Audit, type AuditEntry } from './audit.ts';
import { Masker } from './masker.ts';
import { searchRule, spellingsOf, valuesRule } from './own-rules.ts';
import { parsePatterns } from './patterns.ts';
import { maskRun } from './mask-run.ts';
import { LONGEST_PATH } from './secret-paths.ts';
import { RedactingStream } from './stream.ts';
import { maskWrappers } from './wrappers.ts';

export type { AuditEntry };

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
    return maskRun(run, this.within(run), (work) => this.rememberShapes(work));
  }

  /** A trace's wrappers belong to no one run, and may quote the secret files of any. */
  wrappers(wrappers: readonly JsonObject[], runs: readonly LooseRun[]): JsonObject[] {
    if (wrappers.length === 0) return [];
    const events = runs.flatMap((run) => (this.within(run).files.copies === undefined ? [] : run.events));
    return maskWrappers(wrappers, this.within({ provider: '', system: null, events }).data);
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
