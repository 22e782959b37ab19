import { html, type TemplateResult } from 'lit';
import type { Run } from '../../src/model/trace.ts';
import { kindCounts } from '../../src/view/kind-counts.ts';
import type { RunFindings } from '../internal/findings-controller.ts';

export interface View {
  id: string;
  label: string;
  /** For a view that few runs have anything for. */
  suits?: (run: Run, findings: RunFindings | undefined) => boolean;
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
    id: 'terminal',
    label: 'Terminal',
    suits: (run) => kindCounts(run).output !== undefined,
    render: (run) => html`<trace-terminal class="embedded" .run=${run}></trace-terminal>`,
  },
  {
    id: 'compare',
    label: 'Compare',
    render: (run) => html`<trace-diff class="embedded" exportparts="row" .run=${run}></trace-diff>`,
  },
  // These two change when the findings come in. At the end, they move no tab from under the pointer.
  {
    id: 'findings',
    label: 'Findings',
    render: (run) => html`<trace-findings class="embedded" exportparts="row" .run=${run}></trace-findings>`,
  },
  {
    id: 'files',
    label: 'Files',
    suits: (run, findings) => kindCounts(run).file_change !== undefined || Boolean(findings?.activity.fileEdits.length),
    render: (run) => html`<trace-files class="embedded" exportparts="row" .run=${run}></trace-files>`,
  },
];

export function viewThatSuits({ attempts, events }: Run): string {
  if (attempts[0]?.inferred === false) return 'attempts';
  return events[0]?.kind === 'span' ? 'waterfall' : 'sequence';
}
