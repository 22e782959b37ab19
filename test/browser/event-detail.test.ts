import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import {
  all,
  asks,
  bakery,
  boundaryRun,
  button,
  call,
  click,
  mount,
  one,
  result,
  says,
  settle,
  textOf,
  until,
} from './support.ts';

async function detail(data, event, width) {
  const element = await mount('<event-detail></event-detail>', { data }, width);
  element.select({ event });
  await settle();
  return element;
}

const section = (element, title) => one(element, `[part=section][aria-label="${title}"]`);
const item = (element, key) => all(element, '[role=treeitem]').find((each) => textOf(each).startsWith(key));

function noise(side) {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const pixels = Uint8ClampedArray.from({ length: side * side * 4 }, (_, index) => (index * index * 31) % 251);
  canvas.getContext('2d').putImageData(new ImageData(pixels, side), 0, 0);
  return canvas.toDataURL();
}

describe('<event-detail>', () => {
  it('describes the run until an event is selected, and steps to the first', async () => {
    const element = await detail(bakery);
    expect(textOf(section(element, 'System prompt'))).to.contain('You run a bakery.');
    await click(button(element, 'Next event'));
    await click(button(element, 'Next event'));
    expect(textOf(section(element, 'Message'))).to.contain('Order flour.');
  });

  it('puts arguments beside their result, with JSON in a string opened up', async () => {
    for (const key of [4, 5]) {
      const element = await detail(bakery, key);
      expect(textOf(item(section(element, 'Arguments'), 'item'))).to.contain('flour');
      expect(textOf(item(section(element, 'Result'), 'kilos'))).to.contain('3');
      expect(section(element, 'Arguments').offsetTop).to.equal(section(element, 'Result').offsetTop);
    }
  });

  it('explains a failure and gives what reproduces it', async () => {
    const element = await detail(boundaryRun('a', ['VALIDATION_ERROR', 'ok']), 3);
    expect(textOf(one(element, '.explanation'))).to.equal(
      'The output did not match the schema. Attempt 2 then succeeded.',
    );
    expect(textOf(section(element, 'Reproduction')))
      .to.contain('Give the total.')
      .and.contain('try 1');
  });

  it('shows the source record', async () => {
    const element = await detail(bakery, 2);
    await click(button(element, 'Raw'));
    expect(textOf(item(element, 'tool_use_id'))).to.equal('tool_use_ida');
  });

  it('keeps tags and line breaks, and fetches no image that a text names', async () => {
    const text = '<menu>\nsoup\n</menu> as Map<Key> ![x](/fetched.png)';
    const element = await detail([asks(text)], 0);
    expect(one(element, '.text').innerText).to.equal(text);
    expect(one(element, 'img')).not.to.exist;
  });

  it('shows an image as a picture, and never as base64', async () => {
    const element = await detail([asks([{ type: 'image_url', image_url: { url: noise(64) } }])], 0);
    await until(() => one(element, 'img').naturalWidth === 64);
    await click(button(element, 'Raw'));
    expect(textOf(element))
      .to.contain('image/png')
      .and.not.match(/[A-Za-z0-9+/]{200}/);
  });

  it('loads a remote image only on a click', async () => {
    const url = `${location.origin}/demo/icon.svg`;
    const element = await detail(
      [asks([url, 'javascript:alert(1)'].map((each) => ({ type: 'image_url', image_url: { url: each } })))],
      0,
    );
    expect(one(element, 'img')).not.to.exist;
    expect(all(element, 'button.outlined')).to.have.length(1);
    await click(button(element, 'Load image'));
    expect(one(element, 'img').src).to.equal(url);
  });

  it('keeps every digit of a big integer', async () => {
    const text = JSON.stringify([
      says(call('a', 'find', { serial: 'BIG' })),
      result('a', '{"lot":7777777777777777771}'),
    ]).replace('"BIG"', '18014398509481985');
    expect(textOf(await detail(text, 0)))
      .to.contain('18014398509481985')
      .and.contain('7777777777777777771');
  });

  it('colours terminal output, and drops its other sequences', async () => {
    const element = await detail([says(call('a', 'sh', {})), result('a', '\x1b[31mbad\x1b[0m\x1b[2K fine')], 1);
    expect(textOf(one(element, '.ansi-red'))).to.equal('bad');
    expect(one(section(element, 'Result'), '.text').textContent).to.equal('bad fine');
  });

  it('shows a 10 MB payload a page at a time', async () => {
    const payload = { rows: Array.from({ length: 100_000 }, (_, id) => ({ id, note: 'word '.repeat(18) })) };
    const element = await detail([says(call('a', 'dump', {})), result('a', JSON.stringify(payload))], 1);
    await click(item(element, 'rows'));
    await click(item(element, 'Show more'));
    expect(textOf(all(element, '[role=treeitem]').at(-2))).to.equal('Show 90,000 to 99,998');
    expect(all(element, '*').length).to.be.below(1500);
  });

  it('opens and closes the tree by keys', async () => {
    const element = await detail([says(call('a', 'set', { outer: { inner: 1 } }))], 0);
    one(element, '[role=tree]').focus();
    await sendKeys({ press: 'ArrowLeft' });
    expect(item(element, 'inner')).not.to.exist;
    await sendKeys({ press: 'Enter' });
    await sendKeys({ press: 'End' });
    expect(textOf(one(element, '.cursor'))).to.equal('inner1');
  });
});
