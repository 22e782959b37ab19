// Written by `npm run generate`, from classes.ts.
import './trace-source/index.ts';
import './trace-sequence/index.ts';
import './run-list/index.ts';
import './attempt-timeline/index.ts';
import './event-detail/index.ts';
import './trace-waterfall/index.ts';
import './trace-transcript/index.ts';
import './trace-findings/index.ts';
import './trace-diff/index.ts';
import './trace-player/index.ts';
import './trace-search/index.ts';
import './trace-terminal/index.ts';
import './trace-files/index.ts';
import './run-inspector/index.ts';
import './trace-viewer/index.ts';

export * from './classes.ts';
