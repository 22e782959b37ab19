// `traceglass replay`: a file for each call that can be made again.
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { asList } from '../../json/values.ts';
import { TraceError } from '../../model/error.ts';
import { redactorOf, type RedactOption, type Redactor } from '../../redact/redactor.ts';
import { pathFrom } from '../instrument/instrument-source.ts';
import { builtFile } from '../instrument/own-files.ts';
import { isFile } from '../instrument/project.ts';
import { canImport } from '../instrument/runtime-copy.ts';
import { safeName } from '../runtime/folder.ts';
import { isCorrected, replaySource, TEST_FILE, testSource } from './generated-source.ts';
import { observe } from './observe.ts';
import { Planner, type Plan } from './planner.ts';
import { pathOf, Recording, type LoggedCall, type Wanted } from './recording.ts';
import { Skip } from './skip.ts';
import { findRoot, Sources } from './sources.ts';
import type { Stored } from './stored.ts';

const LIBRARY = 'traceglass/replay';

export interface ReplayOptions extends Wanted {
  outDir?: string;
  /** The folder that the paths in the trace count from, or its tsconfig. */
  project?: string;
  /** As JSON: what `call` should have returned, in place of how it ended. */
  returns?: string;
  test?: boolean;
  redact: RedactOption;
}

export interface ReplayReport {
  outDir: string;
  written: string[];
  testFile?: string;
  /** How many calls were skipped, by function and reason. */
  skipped: Map<string, number>;
  beyondLimit: number;
  badLines: number;
  /** The files import this installation by its path. */
  isTiedToMachine: boolean;
}

/** A name can be what shows a value to be a secret, so arguments are given theirs. */
function holdsCredential(plan: Plan, { enter }: LoggedCall, redactor: Redactor): boolean {
  const names = asList(enter?.json.params).map(String);
  const args = plan.args.map((value, index) => ({ [(names[index] ?? names.at(-1) ?? '').replace('...', '')]: value }));
  const values = [plan.modules, plan.closure, plan.this, args, plan.expected];
  return JSON.stringify(redactor.value(values)) !== JSON.stringify(values);
}

function rootOf(recording: Recording, { fnId }: LoggedCall, project: string | undefined): string {
  if (project !== undefined) return resolve(isFile(project) ? dirname(project) : project);
  const root = findRoot(recording, pathOf(fnId));
  if (root === undefined) throw new TraceError(`Cannot find ${pathOf(fnId)}. Name the traced project with --project.`);
  return root;
}

function correctedResult({ call, returns }: ReplayOptions): Stored | undefined {
  if (returns === undefined) return undefined;
  if (call === undefined) throw new TraceError('--returns is for one call. Name it with --call.');
  try {
    return observe(JSON.parse(returns));
  } catch (cause) {
    throw new TraceError(`--returns takes JSON, such as 12.5, '"text"' or '{"ok":true}'.`, { cause });
  }
}

export async function writeReplays(path: string, options: ReplayOptions): Promise<ReplayReport> {
  const returns = correctedResult(options);
  const recording = await Recording.read(path, options);
  const calls = [...recording.calls.values()].filter(({ isWanted }) => isWanted);
  if (calls[0] === undefined && recording.calls.size > 0 && options.call !== undefined)
    throw new TraceError(`${path} holds no call ${options.call}. The viewer shows a call's id in its detail.`);
  if (calls[0] === undefined)
    throw new TraceError(`${path} holds no function calls. Give a trace that "traceglass trace" wrote.`);
  const sources = new Sources(realpathSync(rootOf(recording, calls[0], options.project)));
  const planner = new Planner(recording, sources);
  const redactor = redactorOf(options.redact);
  const outDir = resolve(options.outDir ?? recording.folder);
  mkdirSync(outDir, { recursive: true });
  const root = pathFrom(realpathSync(outDir), sources.root) || '.';
  const isTiedToMachine = !canImport(LIBRARY, outDir);
  const library = isTiedToMachine ? pathToFileURL(builtFile('replay/index')).href : LIBRARY;

  const { beyondLimit, badLines } = recording;
  const report: ReplayReport = { outDir, written: [], skipped: new Map(), beyondLimit, badLines, isTiedToMachine };
  for (const call of calls) {
    try {
      const plan = planner.plan(call);
      // The state that a wrong call left may be as wrong as its result.
      if (returns !== undefined) plan.expected = { yields: plan.expected.yields, returns };
      if (redactor && holdsCredential(plan, call, redactor))
        throw new Skip('its values hold a credential (--no-redact writes it anyway)');
      const file = join(outDir, `replay_${safeName(call.fnId)}_${call.id}.generated.ts`);
      if (returns === undefined && isFile(file) && isCorrected(readFileSync(file, 'utf8')))
        throw new Skip('its replay has a corrected result, which is kept');
      const { fnId, callId, ...rest } = plan;
      writeFileSync(
        file,
        replaySource({ fnId, callId, root, ...rest, isCorrected: returns !== undefined || undefined }, library),
      );
      report.written.push(file);
    } catch (error) {
      if (!(error instanceof TraceError)) throw error;
      if (options.call !== undefined) throw new TraceError(`Cannot write ${call.fnId}: ${error.message}.`);
      const reason = `${call.fnId}: ${error.message}`;
      report.skipped.set(reason, (report.skipped.get(reason) ?? 0) + 1);
    }
  }
  if (options.test) writeFileSync((report.testFile = join(outDir, TEST_FILE)), testSource(root, library));
  return report;
}
