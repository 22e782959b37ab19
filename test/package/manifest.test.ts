import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { analyze, listTags } from '../../scripts/manifest/analyze.ts';
import { elementsOf } from '../../scripts/manifest/elements.ts';
import { REFERENCE, withReference } from '../../scripts/manifest/reference.ts';

const namesOf = (items: { name: string }[] = []) => items.map(({ name }) => name);

describe('the manifest', () => {
  const manifest = analyze();
  const elements = elementsOf(manifest);
  const element = (tag: string) => elements.find(({ tagName }) => tagName === tag)!;

  it('has every element', () =>
    assert.deepEqual(
      elements.map(({ tagName }) => tagName),
      listTags(),
    ));

  it('lists the attributes that each element observes', async () => {
    for (const { tagName, name, attributes } of elements) {
      const built = await import(`../../dist/components/${tagName}/${tagName}.js`);
      const { observedAttributes } = built[name];
      assert.deepEqual(namesOf(attributes).sort(), [...observedAttributes].sort(), tagName);
    }
  });

  it('includes what an element inherits', () => {
    const { events, cssParts, cssProperties, members } = element('run-list');
    assert.ok(namesOf(events).includes('trace-select'));
    assert.ok(['row', 'state'].every((part) => namesOf(cssParts).includes(part)));
    assert.ok(namesOf(cssProperties).includes('--trace-accent'));
    assert.ok(['data', 'push'].every((member) => namesOf(members).includes(member)));
  });

  it('gives the default that a subclass sets', () => {
    assert.equal(element('trace-source').attributes?.find(({ name }) => name === 'loading')?.default, "'eager'");
  });

  it('leaves out private, protected and static members', () => {
    const hidden = /^(?:#|runsWidth$|controller$|render|styles$)/;
    assert.deepEqual(
      namesOf(element('trace-viewer').members).filter((name) => hidden.test(name)),
      [],
    );
  });

  it(`is what ${REFERENCE} says`, async () => {
    const page = readFileSync(REFERENCE, 'utf8');
    assert.ok(page === (await withReference(page, manifest)), `${REFERENCE} is out of date. Run "npm run generate".`);
  });
});
