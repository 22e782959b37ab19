import { changedFiles, withMovesAsOne } from '../../analysis/activity/changed-files.ts';
import type { Activity, FileEdit } from '../../analysis/activity/types.ts';
import { riskScore } from '../../analysis/findings/score.ts';
import type { Finding } from '../../analysis/findings/types.ts';
import { maskWithin } from '../../analysis/findings/wording.ts';
import { runsOf, type TraceOrConversation } from '../../analysis/runs.ts';
import { TraceError } from '../../model/error.ts';
import type { TraceEvent } from '../../model/events.ts';
import type { Run, Trace } from '../../model/trace.ts';
import { redactorOf, type RedactOption } from '../../redact/redactor.ts';
import { movesOf } from '../../render/mermaid-statements.ts';
import { labelLengthOf } from '../../render/mermaid.ts';
import type { DiagramOptions, MarkdownOptions } from '../../render/options.ts';
import { shownRuns, type ShownRun } from '../../render/shown-runs.ts';
import { wholeRun } from '../../render/whole-run.ts';
import { errorGist } from '../../view/error-gist.ts';
import { FileList } from '../../view/files/file-list.ts';
import { argumentsLabel } from '../../view/labels.ts';
import { formatInteger } from '../../view/quantities.ts';
import { titleOf } from '../title.ts';
import { errorsSection, failuresOf } from './errors.ts';
import { fitSections, sizeOf } from './fitting.ts';
import { heading } from './github-text.ts';
import { metricsTable } from './metrics.ts';
import { dependenciesSection, diagramSection, filesSection, findingsSection, timelineSection } from './sections.ts';

/** The most characters in the body of a GitHub comment or pull request. */
const GITHUB_LIMIT = 65_536;
/** Enough for the longest title and metrics, and each section's note of what it left out. */
const SHORTEST_LIMIT = 4000;

export interface PullRequestOptions extends Omit<DiagramOptions & MarkdownOptions, 'stats'> {
  /** The most bytes, and so characters, in the summary with a line break after it. Lower it to leave room for text of your own. */
  limit?: number;
}

interface Rules {
  activityOf: (run: Run) => Activity;
  findings: (trace: Trace, options: { redact?: RedactOption }) => Finding[];
}

/** Where a recording has a file before and after, a line that was changed twice counts once, as it does in a diff. */
function withNetCounts(run: Run, activity: Activity): Activity {
  const { files } = new FileList(run, activity.fileEdits, { happened: () => true, matches: () => true });
  const net = new Map<FileEdit, FileEdit>();
  for (const { ends, edits, added, removed } of files)
    for (const edit of ends ? edits : [])
      net.set(edit, edit === edits.at(-1) ? { ...edit, added, removed } : { ...edit, added: 0, removed: 0 });
  return { ...activity, fileEdits: activity.fileEdits.map((edit) => net.get(edit) ?? edit) };
}

/** A label has room only for what a call is about, and for why it failed. */
function inBrief({ run, heading }: ShownRun): ShownRun {
  const brief = (event: TraceEvent): TraceEvent => {
    if (event.kind === 'tool_call') return { ...event, args: argumentsLabel(event.args) };
    return event.kind === 'tool_result' && event.isError ? { ...event, text: errorGist(event.text) } : event;
  };
  return { run: { ...run, events: run.events.map(brief) }, heading };
}

/** Only its own run knows that a path or a version holds something from a secret file. */
function withNamesMasked(activity: Activity, mask: (text: string) => string): Activity {
  return {
    ...activity,
    fileEdits: activity.fileEdits.map((edit) => ({
      ...edit,
      path: mask(edit.path),
      movedTo: edit.movedTo && mask(edit.movedTo),
    })),
    dependencyChanges: activity.dependencyChanges.map((change) => ({
      ...change,
      manifestPath: mask(change.manifestPath),
      packageName: mask(change.packageName),
      beforeVersion: change.beforeVersion && mask(change.beforeVersion),
      afterVersion: change.afterVersion && mask(change.afterVersion),
    })),
  };
}

/** The caller brings the rules, which keeps them out of the bundle of a page's exporters. */
export function summaryOf(rules: Rules, input: TraceOrConversation, options: PullRequestOptions = {}): string {
  const { limit = GITHUB_LIMIT } = options;
  if (!(limit >= SHORTEST_LIMIT))
    throw new TraceError(`limit must be a number from ${formatInteger(SHORTEST_LIMIT)} up, not ${limit}.`);
  const labelLength = labelLengthOf(options);
  const redactor = redactorOf(options.redact);
  const shown = { ...options, redact: redactor ?? false };
  const mask = (text: string): string => redactor?.text(text) ?? text;
  const given = runsOf(input);
  const runs = 'runs' in input ? (given as Run[]) : given.map(wholeRun);
  const trace: Trace = { format: '', runs, diagnostics: [], wrappers: [], revision: 0 };
  const findings = rules.findings(trace, { redact: options.redact });
  const activities = runs.map((run) =>
    withNamesMasked(withNetCounts(run, rules.activityOf(run)), maskWithin(run, redactor)),
  );
  const files = withMovesAsOne(changedFiles(activities.flatMap(({ fileEdits }) => fileEdits)));
  const dependencies = activities.flatMap(({ dependencyChanges }) => dependencyChanges);
  const visible = [...shownRuns(input, shown)].map(inBrief);
  const failures = failuresOf(visible);
  const steps = [...movesOf(visible)];

  const metrics = metricsTable({ runs, activities, files, score: riskScore(findings), mask });
  const isCommand = options.title === undefined && runs.length === 1 && runs[0]?.meta?.recorder !== undefined;
  const head = `${heading(titleOf(input, shown), isCommand)}\n\n${metrics}`;
  const foot = `\n\n<sub>Made by Traceglass. Credentials are ${redactor ? 'masked' : '**not** masked'}.</sub>`;
  const sections = [
    findingsSection(
      findings,
      runs.length > 1 ? new Map(runs.map(({ id }, index) => [mask(id), index + 1])) : undefined,
    ),
    ...(failures.length > 0 ? [errorsSection(failures)] : []),
    filesSection(files, mask),
    ...(dependencies.length > 0 ? [dependenciesSection(dependencies, mask)] : []),
    ...(steps.length > 0 ? [diagramSection(steps, labelLength), timelineSection(steps)] : []),
  ];
  return head + fitSections(sections, limit - 1 - sizeOf(head + foot)) + foot;
}
