import type { LooseRun } from '../analysis/runs.ts';
import { Masker } from './masker.ts';
import { parsePatterns } from './patterns.ts';
import { redactRun } from './redact-run.ts';

export interface RedactorOptions {
  /** The text of a `--redact-patterns` file, or its lines. */
  patterns?: string | readonly string[];
  /** Secrets to mask wherever they stand. */
  values?: readonly string[];
}

export type RedactOption = boolean | Redactor | RedactorOptions;

export interface AuditEntry {
  ruleId: string;
  description: string;
  count: number;
}

export class Redactor extends Masker {
  constructor({ patterns = [] }: RedactorOptions = {}) {
    super();
    parsePatterns(patterns);
  }

  run<Subject extends LooseRun>(run: Subject): Subject {
    return redactRun(run);
  }

  stream(): { write(chunk: string): string; flush(): string; end(): string } {
    let held = '';
    const release = (length: number): string => {
      const ready = held.slice(0, length);
      held = held.slice(length);
      return this.text(ready);
    };
    return {
      write: (chunk) => release((held += chunk).lastIndexOf('\n') + 1),
      flush: () => release(held.lastIndexOf(' ') + 1),
      end: () => release(held.length),
    };
  }

  audit(): AuditEntry[] {
    return [];
  }
}

/** The redactor that a `redact` option asks for, or undefined where it turns redaction off. */
export function redactorOf(option: RedactOption = true): Redactor | undefined {
  if (option === false) return undefined;
  return option instanceof Redactor ? option : new Redactor(option === true ? {} : option);
}
