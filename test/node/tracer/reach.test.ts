import assert from 'node:assert/strict';
import { it } from 'node:test';
import { survey } from '../../../src/node/instrument/survey.ts';
import { SourceFile } from '../../../src/node/instrument/syntax.ts';
import { whyUnreachable } from '../../../src/node/replay/reach.ts';

const reasonForLast = (text: string) =>
  whyUnreachable([...survey(new SourceFile('a.tsx', text)).functions.values()].at(-1)!);

it('takes a JSX tag for a use of its variable', () => {
  assert.match(reasonForLast('function list(Row) { return () => <Row></Row>; }') ?? '', /uses Row/);
  assert.equal(reasonForLast('function list(li) { return () => <li />; }'), undefined);
});

it("cannot put an arrow's argument together again without the names of its parts", () => {
  assert.match(reasonForLast('(key, { [key]: value }) => value') ?? '', /computed key/);
  assert.equal(reasonForLast('function pick(key, { [key]: value }) { return value; }'), undefined);
});
