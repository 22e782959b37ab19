export { checkerOf } from '../analysis/findings/schema-check.ts';
