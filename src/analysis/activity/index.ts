export { changedFiles, type ChangedFile } from './changed-files.ts';
export { dependencyChangesBetween } from './manifests.ts';
export { activityOf } from './reader.ts';
export { testResultsIn, type TestResult } from './test-results.ts';
export type * from './types.ts';
