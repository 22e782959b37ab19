// Loaded when two runs or attempts are first compared.
export { changesOfAttempt } from '../analysis/diff/attempt-changes.ts';
export { Comparison } from '../analysis/diff/comparison.ts';
export { summaryOf } from '../analysis/diff/describe.ts';
export { figureRows, figuresOf, headingRows } from '../analysis/diff/figures.ts';
export { attemptMenu, runMenu } from '../analysis/diff/menus.ts';
export { Reading } from '../analysis/diff/reading.ts';
export { showChanges } from '../analysis/diff/shown-changes.ts';
export { openingSides, withSide } from '../analysis/diff/sides.ts';
