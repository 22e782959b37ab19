// Loaded when a filter or a replay is first used.
export { timelineOf } from '../../src/view/replay/timeline.ts';
export { Snippets } from '../../src/view/snippet.ts';
export { Highlighter } from './highlighter.ts';
export { queryOf, searchOf } from './search-controller.ts';
