import { Download } from 'lucide';
import type { Run } from '../../src/model/trace.ts';
import { copyAction, type Action } from './action-button.ts';
import type * as Exporters from '../../src/lazy/exporters.ts';

/** Makes the text that leaves the page, with the renderers and the redactor. */
export type Export = (exporters: typeof Exporters) => string | Promise<string>;

/** A run, or the way to cut one out. */
export type Subject = Run | ((exporters: typeof Exporters) => Run);

/** Long enough for the browser to have begun the download. */
const URL_LIFETIME = 10_000;

const run = async (make: Export): Promise<string> => make(await import('../../src/lazy/exporters.ts'));

export function copyExport(label: string, make: Export, text?: string): Action {
  return copyAction(label, () => run(make), text);
}

export function downloadExport(label: string, fileName: string, type: string, make: Export, text = label): Action {
  const perform = async (): Promise<void> => {
    const href = URL.createObjectURL(new Blob([await run(make)], { type }));
    Object.assign(document.createElement('a'), { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME);
  };
  return { label, text, shapes: Download, done: 'Downloaded', perform };
}

function runOf(subject: Subject, exporters: typeof Exporters): Run {
  return typeof subject === 'function' ? subject(exporters) : subject;
}

export function copyMermaid(subject: Subject, text = 'Copy as Mermaid'): Action {
  return copyExport('Copy as Mermaid', (exporters) => exporters.toMermaid(runOf(subject, exporters)), text);
}

export function copyMarkdown(subject: Subject, text = 'Copy as Markdown'): Action {
  return copyExport('Copy as Markdown', (exporters) => exporters.toMarkdown(runOf(subject, exporters)), text);
}

export function downloadSvg(subject: Subject, text?: string): Action {
  const draw: Export = (exporters) => exporters.toSvg(runOf(subject, exporters));
  return downloadExport('Download as SVG', 'trace.svg', 'image/svg+xml', draw, text);
}

/** A report does without Mermaid, which would be a third of its size. */
export function canDrawSvg(): boolean {
  return document.head.querySelector('meta[name=generator][content="Traceglass report"]') === null;
}
