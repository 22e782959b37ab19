import type { ChangedFile } from '../../analysis/activity/changed-files.ts';
import type { Activity } from '../../analysis/activity/index.ts';
import { recordedCost } from '../../analysis/cost.ts';
import type { Run } from '../../model/trace.ts';
import { formatCost, formatDuration, formatInteger, plural } from '../../view/quantities.ts';
import { statusLabel } from '../../view/run-facts.ts';
import { unrecoveredErrors } from '../../view/view-state.ts';
import { code, columns, row } from './github-text.ts';

const LISTED_MODELS = 3;
const NAME_LENGTH = 60;

export interface Facts {
  runs: readonly Run[];
  activities: readonly Activity[];
  files: readonly ChangedFile[];
  score: number;
  mask: (text: string) => string;
}

function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number | undefined): number {
  return items.reduce((total, item) => total + (amountOf(item) ?? 0), 0);
}

/** "2 passed, 1 failed". */
function tally(words: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].map(([word, count]) => `${formatInteger(count)} ${word}`).join(', ');
}

function counted(count: number, detail: string): string {
  return formatInteger(count) + (count > 0 && detail ? ` (${detail})` : '');
}

export function lineCounts(added: number, removed: number): string {
  return `+${formatInteger(added)}/-${formatInteger(removed)}`;
}

function modelsOf({ runs, mask }: Facts): string {
  const models = [...new Set(runs.flatMap(({ model }) => model || []))];
  const listed = models.slice(0, LISTED_MODELS).map((model) => code(mask(model), NAME_LENGTH));
  return listed.join(', ') + (models.length > LISTED_MODELS ? ` and ${models.length - LISTED_MODELS} more` : '');
}

/** Rows for what the log does not record are left out. */
export function metricsTable(facts: Facts): string {
  const { runs, activities, files, score } = facts;
  const total = (amountOf: (run: Run) => number | undefined): number => sum(runs, amountOf);
  const commands = activities.flatMap((activity) => activity.commands);
  const failed = commands.filter(({ status }) => status === 'failed').length;
  const tests = activities.flatMap(({ testRuns }) => testRuns.map(({ status }) => status));
  const errors = total((run) => run.errors.length);
  const recovered = errors - total((run) => unrecoveredErrors(run).length);
  const [input, output] = [total(({ usage }) => usage?.input), total(({ usage }) => usage?.output)];
  const cost = total((run) => recordedCost(run)?.dollars);
  const [added, removed] = [sum(files, (file) => file.added), sum(files, (file) => file.removed)];
  const statuses = runs.map(statusLabel);
  const rows = Object.entries({
    Status:
      runs.length === 1
        ? statuses.join('')
        : `${plural(runs.length, 'run')}${runs.length > 0 ? `: ${tally(statuses)}` : ''}`,
    Model: modelsOf(facts),
    Duration: runs.some(({ duration }) => duration !== undefined) ? formatDuration(total((run) => run.duration)) : '',
    'Tool calls': formatInteger(total((run) => run.toolCalls)),
    Errors: counted(errors, recovered > 0 ? `${formatInteger(recovered)} recovered` : ''),
    'Files changed': counted(files.length, added + removed > 0 ? lineCounts(added, removed) : ''),
    'Commands run': counted(commands.length, failed > 0 ? `${formatInteger(failed)} failed` : ''),
    'Test runs': counted(tests.length, tally(tests) + (new Set(tests).size > 1 ? `; the last ${tests.at(-1)}` : '')),
    Tokens:
      input + output > 0 ? counted(input + output, `${formatInteger(input)} in, ${formatInteger(output)} out`) : '',
    Cost: cost > 0 ? code(formatCost(cost), NAME_LENGTH) : '',
    'Risk score': `**${score}/100**`,
  });
  return [columns('Metric', 'Value'), ...rows.flatMap(([name, value]) => (value ? row(name, value) : []))].join('\n');
}
