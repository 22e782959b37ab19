import type { RedactOption } from '../redact/redactor.ts';

export interface RenderOptions {
  /** Masks credentials. True by default; a `Redactor`, or the options for one, adds patterns of your own. */
  redact?: RedactOption;
  /** Shows the system prompt and other system messages. True by default. */
  includeSystem?: boolean;
  /** Opens the output with a summary, in a form that keeps it valid in its format. */
  stats?: boolean;
}

export interface DiagramOptions extends RenderOptions {
  /** The most characters in a label; 60 by default. */
  maxLen?: number;
}

export interface MarkdownOptions extends RenderOptions {
  /** The heading. */
  title?: string;
}
