export { invocationsOf } from '../analysis/activity/shell/invocations.ts';
