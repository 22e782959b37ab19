// Some TypeScript is imported by its path, and so is not in the tests' bundle.
import 'tsx/esm';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { derivedLists } from '../../../scripts/derived-lists.ts';

it('keeps the derived lists up with their sources', async () => {
  for (const [path, text] of await derivedLists())
    assert.equal(readFileSync(path, 'utf8'), text, `${path} is out of date. Run "npm run generate".`);
});
