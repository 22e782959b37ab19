export { dependencyChangesBetween, isManifest } from './manifests.ts';
export { TEST_RESULT_HINT, testResultsIn, type TestResult } from './test-results.ts';
export type * from './types.ts';
