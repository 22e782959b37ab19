import type { FileChangeEvent } from '../../model/events.ts';

export type Withheld = NonNullable<FileChangeEvent['withheld']>;

/** What a snapshot has in place of contents that are not recorded. */
export const PLACEHOLDERS: Record<Withheld, string> = {
  secret: '[REDACTED:secret_file]',
  large: '[SKIPPED:file too large]',
  binary: '[SKIPPED:binary file]',
};

/** Opens the message that says what was masked. A JSON list follows. */
export const AUDIT = 'Redaction audit: ';
