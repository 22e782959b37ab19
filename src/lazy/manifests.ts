export { dependencyChangesBetween } from '../analysis/activity/manifests.ts';
