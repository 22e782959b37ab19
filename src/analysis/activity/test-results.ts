import { oneLine, plainText } from '../../view/plain-text.ts';
import type { TestStatus } from './types.ts';

export type TestRunner = 'node:test' | 'vitest' | 'jest' | 'pytest' | 'go' | 'cargo' | 'mocha' | 'unittest';

/** The totals that a test runner printed. Go counts packages, not tests. */
export interface TestResult {
  runner: TestRunner;
  status: TestStatus;
  passed: number;
  failed: number;
  skipped: number;
  /** The totals in the runner's words, on one line. */
  summary: string;
}

type Counts = Pick<TestResult, 'passed' | 'failed' | 'skipped'>;

interface Recogniser {
  runner: TestRunner;
  /** Whole lines. */
  totals: RegExp;
  isInterim?: (text: string) => boolean;
  count: (text: string) => Counts;
}

function sum(text: string, pattern: RegExp): number {
  let total = 0;
  for (const match of text.matchAll(pattern)) total += Number(match[1]);
  return total;
}

/** "1 failed, 2 passed" and its variants. */
const countWords = (text: string): Counts => ({
  passed: sum(text, /(\d+) (?:passed|passing)/g),
  failed: sum(text, /(\d+) (?:failed|failing|errors?)/g),
  skipped: sum(text, /(\d+) (?:skipped|pending|ignored|todo)/g),
});

/** A line for files, then one for tests. A file that does not load fails without a failed test. */
function countBelowFiles(text: string): Counts {
  const cut = text.lastIndexOf('\n') + 1;
  const counts = countWords(text.slice(cut));
  return { ...counts, failed: counts.failed || countWords(text.slice(0, cut)).failed };
}

const RECOGNISERS: readonly Recogniser[] = [
  {
    runner: 'node:test',
    totals: /^[#ℹ] pass \d{1,9}\n[#ℹ] fail \d{1,9}(?:\n[#ℹ] (?:cancelled|skipped) \d{1,9}){0,2}$/gm,
    count: (text) => ({
      passed: sum(text, /pass (\d+)/g),
      failed: sum(text, /(?:fail|cancelled) (\d+)/g),
      skipped: sum(text, /skipped (\d+)/g),
    }),
  },
  {
    // While it runs, it redraws the same lines with one space in place of two.
    runner: 'vitest',
    totals: /^(?: {0,8}Test Files {2}\d.{0,99}\n)? {0,8}Tests {2}(?:\d{1,9} [a-z].{0,99}\(\d{1,9}\)|no tests)$/gm,
    count: countBelowFiles,
  },
  {
    runner: 'jest',
    totals: /^(?:Test Suites: .{0,99}\n)?Tests: {1,9}(?:\d{1,9} [a-z]{4,7}, ){0,4}\d{1,9} (?:total|passed|failed)$/gm,
    // While it runs, it redraws the same lines with "1 of 3 total". A last count has that form only after skips.
    isInterim: (text) => / of \d+ total\n/.test(text) && !/skipped.*\n/.test(text),
    count: countBelowFiles,
  },
  {
    runner: 'pytest',
    totals:
      /^(?:={1,200} )?(?:\d{1,9} (?:passed|failed|skipped|errors?|x(?:passed|failed)|deselected|warnings?|rerun|subtests \w{6})(?:, )?){1,9} in [\d.]{1,12}(?:s| seconds)(?: \([\d:]{1,12}\))?(?: ={1,200})?$/gm,
    count: countWords,
  },
  {
    runner: 'go',
    totals: /^(?:ok {1,2}|FAIL)\t\S{1,300}(?:\t(?:[\d.]{1,12}s|\(cached\))| \[(?:build|setup) failed\]).{0,99}$/gm,
    count: (text) => ({ passed: Number(text.startsWith('ok')), failed: Number(text.startsWith('FAIL')), skipped: 0 }),
  },
  { runner: 'cargo', totals: /^test result: (?:ok|FAILED)\. \d{1,9} passed; .{0,150}$/gm, count: countWords },
  {
    runner: 'mocha',
    totals: /^ {0,2}\d{1,9} passing \(\d{1,9}\w{1,2}\)(?:\n {0,2}\d{1,9} (?:pending|failing)){0,2}$/gm,
    count: countWords,
  },
  {
    runner: 'unittest',
    totals: /^Ran \d{1,9} tests? in [\d.]{1,12}s\n\n(?:OK|FAILED)(?: \(.{0,150}\))?$/gm,
    count(text): Counts {
      const failed = sum(text, /(?:\(failures|, errors|\(errors|unexpected successes)=(\d{1,9})/g);
      const skipped = sum(text, /skipped=(\d{1,9})/g);
      return { passed: Math.max(0, sum(text, /^Ran (\d+)/g) - failed - skipped), failed, skipped };
    },
  },
];

/** Matches every text that has totals, coloured or not. Most output gets no further. */
export const TEST_RESULT_HINT = /pass(?:ed|ing| \d)|failed|Tests\b|skipped| errors? in |ok {1,2}\t|FAIL\t|Ran \d/;

function resultOf(runner: TestRunner, { passed, failed, skipped }: Counts, summary: string): TestResult {
  return {
    runner,
    status: failed > 0 ? 'failed' : passed > 0 ? 'passed' : 'skipped',
    passed,
    failed,
    skipped,
    summary,
  };
}

/** Several totals as one, such as those of the packages in a workspace. */
export function combineResults(first: TestResult, second: TestResult): TestResult {
  const passed = first.passed + second.passed;
  const failed = first.failed + second.failed;
  const counts = { passed, failed, skipped: first.skipped + second.skipped };
  return resultOf(first.runner, counts, `${failed} failed, ${passed} passed`);
}

/** Go prints totals for each package and cargo for each target. A run of cargo stops at the first that fails. */
function continues(last: TestResult, next: TestResult, between: string, packages: Set<string>): boolean {
  if (next.runner !== last.runner) return false;
  if (next.runner === 'cargo') return last.failed === 0 && !between.includes(' Finished ');
  return next.runner === 'go' && !packages.has(packageOf(next));
}

const packageOf = ({ summary }: TestResult): string => summary.split(' ', 2)[1] ?? '';

/** Each test run whose totals are in some output, in order. The output may hold colour codes and CRLF. */
export function testResultsIn(output: string): TestResult[] {
  if (!TEST_RESULT_HINT.test(output)) return [];
  const text = plainText(output);
  const found: { index: number; result: TestResult }[] = [];
  for (const { runner, totals: pattern, isInterim, count } of RECOGNISERS)
    for (const { 0: totals, index } of text.matchAll(pattern)) {
      const summary = oneLine(totals.replace(/^[=#ℹ ]+| =+$/gm, '').replace(/\n+/g, ', '));
      if (!isInterim?.(totals)) found.push({ index, result: resultOf(runner, count(totals), summary) });
    }
  found.sort((left, right) => left.index - right.index);

  const results: TestResult[] = [];
  const packages = new Set<string>();
  for (const [place, { index, result }] of found.entries()) {
    const last = results.at(-1);
    if (last !== undefined && continues(last, result, text.slice(found[place - 1]?.index, index), packages))
      results[results.length - 1] = combineResults(last, result);
    else {
      results.push(result);
      packages.clear();
    }
    packages.add(packageOf(result));
  }
  return results;
}
