import { html, type TemplateResult } from 'lit';
import type { Run } from '../../src/model/trace.ts';
import { censusOf } from '../../src/view/run-census.ts';
import type { RunFindings } from '../internal/findings-controller.ts';

export interface View {
  id: string;
  label: string;
  /** For a view that few runs have anything for. */
  suits?: (run: Run, findings: RunFindings | undefined) => boolean;
  /** It shows the content of events itself, so that where room is short the detail can wait to be asked for. */
  showsContent?: true;
  render: (run: string | undefined) => TemplateResult;
}

export const VIEWS: readonly [View, ...View[]] = [
  {
    id: 'sequence',
    label: 'Sequence',
    render: (run) =>
      html`<trace-sequence class="embedded" exportparts="row" without-footer .run=${run}></trace-sequence>`,
  },
  {
    id: 'transcript',
    label: 'Transcript',
    showsContent: true,
    render: (run) => html`<trace-transcript class="embedded" exportparts="row" .run=${run}></trace-transcript>`,
  },
  {
    id: 'waterfall',
    label: 'Waterfall',
    render: (run) => html`<trace-waterfall class="embedded" exportparts="row" .run=${run}></trace-waterfall>`,
  },
  {
    id: 'attempts',
    label: 'Attempts',
    render: (run) => html`<attempt-timeline class="embedded" exportparts="row" .run=${run}></attempt-timeline>`,
  },
  {
    id: 'compare',
    label: 'Compare',
    showsContent: true,
    render: (run) => html`<trace-diff class="embedded" exportparts="row" .run=${run}></trace-diff>`,
  },
  // The findings come in late, with a count and perhaps the files. At the end, those hardly move another tab.
  {
    id: 'findings',
    label: 'Findings',
    render: (run) => html`<trace-findings class="embedded" exportparts="row" .run=${run}></trace-findings>`,
  },
  {
    id: 'terminal',
    label: 'Terminal',
    showsContent: true,
    suits: (run) => censusOf(run).hasOutput,
    render: (run) => html`<trace-terminal class="embedded" .run=${run}></trace-terminal>`,
  },
  {
    id: 'files',
    label: 'Files',
    showsContent: true,
    suits: (run, findings) => censusOf(run).hasFileChanges || Boolean(findings?.activity.fileEdits.length),
    render: (run) => html`<trace-files class="embedded" exportparts="row" .run=${run}></trace-files>`,
  },
];
