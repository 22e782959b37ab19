import { baseName, folderOf } from '../../activity/paths.ts';
import { byFile, eventsOf } from '../grouping.ts';
import { withoutScratch } from '../scratch.ts';
import type { FindingRule } from '../types.ts';

const TEST_FILE =
  /\.(?:test|spec)\.|^test_.*\.py$|_(?:test\.(?:go|py|rb|exs|rs|c|cc|cpp)|spec\.rb)$|Tests?\.(?:java|kt|cs|php|swift)$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|spec)(?:\/\*)?$/;
/** Build output, leftovers, and settings named for the test environment. */
const NO_TEST =
  /(?:^|\/)(?:node_modules|dist|build|__pycache__)\/|\.(?:bak|orig|snap|log|map|pyc|tmp|db|json|ya?ml|local)$/;
const CODE_IN_TESTS = /\.(?:[cm]?[jt]sx?|rs)$/;

function isTest(path: string): boolean {
  const name = baseName(path);
  const inFolder = CODE_IN_TESTS.test(name) && TEST_FOLDER.test(folderOf(path));
  return (TEST_FILE.test(name) || TEST_FOLDER.test(path) || inFolder) && !NO_TEST.test(path);
}

export const testDeleted: FindingRule = {
  name: 'test_deleted',
  severity: 'high',
  description: 'a deleted test file',
  *check({ activity }) {
    const files = yield* byFile(withoutScratch(activity).fileEdits, isTest);
    const addedNames = new Set(files.flatMap(([{ path, change }]) => (change === 'added' ? [baseName(path)] : [])));
    for (const edits of files) {
      const last = edits.at(-1);
      // A test that the run itself wrote was a scratch file, and one whose name turns up elsewhere has moved.
      if (last?.change !== 'deleted' || addedNames.has(baseName(last.path))) continue;
      const { path, movedTo } = last;
      // A move takes a test out of the suite only by changing its name, as to `a.test.js.bak`.
      if (movedTo !== undefined && (isTest(movedTo) || !baseName(movedTo).includes('.'))) continue;
      const what = TEST_FOLDER.test(path) ? 'A folder of tests' : `The test file ${baseName(path)}`;
      yield {
        message: `${what} was ${movedTo === undefined ? 'deleted' : 'renamed so that it no longer runs'}.`,
        evidence: movedTo === undefined ? path : `${path} → ${movedTo}`,
        events: eventsOf([last]),
      };
    }
  },
};
