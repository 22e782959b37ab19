// eslint-disable-next-line no-restricted-imports -- The one lazy file that is a source.
export { follow } from '../sources/live/follow.ts';
export { trim } from '../read/trim.ts';
