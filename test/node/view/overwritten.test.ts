import assert from 'node:assert/strict';
import { test } from 'node:test';
import { labelOf } from '../../../src/view/labels.ts';
import { withoutErased } from '../../../src/view/overwritten.ts';

const ERASE = '\x1b[1G\x1b[0K';

test('what a spinner erased is left out, and other lines stay', () => {
  assert.equal(withoutErased(`before\n⠙${ERASE}⠹${ERASE}added 3 packages\nafter`), 'before\nadded 3 packages\nafter');
  assert.equal(withoutErased('kept\x1b[1Gk'), 'kept\x1b[1Gk');
});

test('the label of terminal output starts after the spinner', () => {
  assert.equal(labelOf({ kind: 'output', text: `⠙${ERASE}⠹${ERASE}added 3 packages` }), 'added 3 packages');
});
