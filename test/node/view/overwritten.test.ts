import assert from 'node:assert/strict';
import { test } from 'node:test';
import { labelOf } from '../../../src/view/labels.ts';
import { withoutErased } from '../../../src/view/overwritten.ts';

const ERASE = '\x1b[1G\x1b[0K';

test('what a spinner erased is left out, and other lines stay', () => {
  assert.equal(withoutErased(`before\n⠙${ERASE}⠹${ERASE}added 3 packages\nafter`), 'before\nadded 3 packages\nafter');
  assert.equal(withoutErased('8%\r\x1b[K50%\r\x1b[2K100%\r\n'), '100%\r\n');
  for (const text of ['kept\x1b[1Gk', 'one\rtwo', 'one\r\n\x1b[Ktwo']) assert.equal(withoutErased(text), text);
});

test('the label of terminal output starts after the spinner', () => {
  assert.equal(labelOf({ kind: 'output', text: `⠙${ERASE}⠹${ERASE}added 3 packages` }), 'added 3 packages');
});
