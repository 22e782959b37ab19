import { expect } from '@open-wc/testing';
import { prose } from '../../components/internal/content/prose.ts';
import {
  all,
  asks,
  button,
  call,
  click,
  mount,
  one,
  press,
  result,
  rows,
  rowWith,
  says,
  settle,
  textOf,
  until,
} from './support.ts';

const reply = (text) => says({ type: 'text', text });
const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index}`).join('\n');
const mixed = (count) =>
  Array.from({ length: count }, (_, index) =>
    (index % 2 ? reply : asks)(`Entry ${index}.\n${lines((index * 7) % 13)}`),
  );

async function transcript(data) {
  const element = await mount('<trace-transcript></trace-transcript>', { data });
  await prose.load();
  await settle();
  return element;
}

function topRow(element) {
  const { top } = one(element, '.list').getBoundingClientRect();
  return rows(element).find((row) => row.getBoundingClientRect().bottom > top + 1);
}

describe('<trace-transcript>', () => {
  it('renders Markdown with highlighted code, and switches to the exact text', async () => {
    const text = '## Plan\n\nUse **this** &amp; that:\n\n```ts\nconst n = 1;\n```\n\n| a |\n|---|\n| b |';
    const element = await transcript([reply(text)]);
    expect(['strong', '.token-kwd', 'td', 'pre'].map((part) => one(element, `.markdown ${part}`).innerText)).to.eql([
      'this',
      'const',
      'b',
      'const n = 1;',
    ]);
    expect(textOf(element)).to.contain('this & that');
    expect(getComputedStyle(one(element, '.token-kwd')).color).not.to.equal(getComputedStyle(element).color);
    await click(button(element, 'Exact text'));
    expect(one(element, '.text').textContent).to.equal(text);
  });

  it('gives an argument of several lines its own lines, under the others', async () => {
    const source = 'for order in orders:\n  if order.is_late:\n    notify(order.customer, "Sorry")';
    const element = await transcript([says(call('a', 'python', { source, limit: 5 }))]);
    expect(all(element, '.block .text').map((block) => block.textContent)).to.eql(['limit: 5, source:', source]);
  });

  it('keeps tags as text, links only to safe places and loads no image unasked', async () => {
    const text =
      '<note>\none\ntwo\n</note>\n\nList<Item> [a](javascript:alert(1)) [b](https://example.invalid/) ![c](https://example.invalid/c.png)';
    const element = await transcript([asks(text), reply(text)]);
    for (const row of rows(element))
      expect(row.innerText).to.contain('<note>\none\ntwo\n</note>').and.contain('List<Item>');
    expect(all(element, 'a').map(({ href }) => href)).to.eql(['https://example.invalid/']);
    expect(one(element, 'img')).not.to.exist;
    expect(button(element, 'Load image')).to.exist;
  });

  it('leaves a reply in JSON as it is', async () => {
    const text = '{\n  "files": ["__init__.py", "a*b*c"]\n}';
    expect(one(await transcript([reply(text)]), '.text').textContent).to.equal(text);
  });

  it('scrolls through a tall entry by keys before it moves on', async () => {
    const element = await transcript([reply(lines(55)), asks('Next')]);
    await press(element, 'Home');
    await press(element, 'ArrowDown');
    expect(element.selectedEvent.key).to.equal(0);
    expect(one(element, '.list').scrollTop).to.be.within(200, 500);
    for (let presses = 0; presses < 5; presses++) await press(element, 'ArrowDown');
    expect(element.selectedEvent.key).to.equal(1);
  });

  it('holds still as it grows from a short list into a virtual one', async () => {
    const element = await transcript(mixed(40));
    one(element, '.list').scrollTop = 3000;
    await settle();
    const [id, top] = [topRow(element).id, topRow(element).getBoundingClientRect().top];
    element.push(mixed(2));
    await until(() => one(element, '.virtual'));
    await settle();
    expect(topRow(element).id).to.equal(id);
    expect(topRow(element).getBoundingClientRect().top).to.be.closeTo(top, 1);
  });

  it('shows a few of many attachments', async () => {
    const image = { type: 'image_url', image_url: { url: 'https://example.invalid/a.png' } };
    expect(all(await transcript([asks(new Array(2000).fill(image))]), '*').length).to.be.below(300);
  });

  it('survives Markdown that is nested without end', async () => {
    expect(textOf(await transcript([reply(`${'> '.repeat(2500)}deep`)]))).to.contain('deep');
  });

  it('folds reasoning until it is asked for', async () => {
    const element = await transcript([
      says({ type: 'thinking', thinking: `${'First thought. '.repeat(30)}Last thought.` }),
    ]);
    expect(textOf(element)).not.to.contain('Last thought.');
    await press(element, 'ArrowDown');
    await press(element, 'Enter');
    expect(textOf(element)).to.contain('Last thought.');
  });

  it('shows a call with its result in one card, and edits and patches as diffs', async () => {
    const patch = '*** Begin Patch\n*** Update File: b.txt\n@@\n-three\n+four\n*** End Patch';
    const element = await transcript([
      says(
        call('a', 'Edit', { file_path: 'a.txt', old_string: 'same\none', new_string: 'same\ntwo' }),
        call('b', 'apply_patch', { input: patch }),
      ),
      result('a', '\x1b[32msaved\x1b[0m'),
    ]);
    expect(rows(element)).to.have.length(2);
    expect(all(element, '.line').map((line) => line.textContent)).to.eql([
      '  same',
      '- one',
      '+ two',
      'Update File: b.txt',
      '@@',
      '- three',
      '+ four',
    ]);
    expect(textOf(rows(element)[0].querySelector('.ansi-green'))).to.equal('saved');
    expect(textOf(rows(element)[1])).to.contain('no result');
  });

  it('nests parallel sub-agents under their own calls, and folds them', async () => {
    const record = (message, parent = null) => ({
      type: message.role,
      message,
      session_id: 's',
      parent_tool_use_id: parent,
    });
    const element = await transcript([
      record(
        says(
          call('l', 'Task', { description: 'left', prompt: 'l' }),
          call('r', 'Task', { description: 'right', prompt: 'r' }),
        ),
      ),
      record(reply('From starboard'), 'r'),
      record(reply('From port'), 'l'),
    ]);
    expect(rows(element).map((row) => /port|starboard|Task/.exec(textOf(row))[0])).to.eql([
      'Task',
      'port',
      'Task',
      'starboard',
    ]);
    await click(button(element, '1 sub-agent step'));
    expect(rowWith(element, 'From port')).not.to.exist;
  });

  it('expands a long result in place without moving the scroll position', async () => {
    const element = await transcript([
      ...mixed(200),
      says(call('a', 'cat', {})),
      result('a', lines(100)),
      ...mixed(200),
    ]);
    element.select({ event: 200 });
    await settle();
    const top = () => rowWith(element, 'cat').getBoundingClientRect().top;
    const before = top();
    await click(button(element, 'Show 92 more lines'));
    expect(textOf(rowWith(element, 'cat'))).to.contain('line 99');
    expect(top()).to.be.closeTo(before, 1);
  });

  describe('with 10,000 rows of mixed height', () => {
    let element, list;
    const place = () => [topRow(element).id, Math.round(topRow(element).getBoundingClientRect().top)];
    beforeEach(async () => {
      element = await transcript(mixed(10_000));
      list = one(element, '.list');
    });

    it('reaches the last row with End', async () => {
      await press(element, 'End');
      expect(rowWith(element, 'Entry 9999.').getBoundingClientRect().bottom).to.be.closeTo(
        list.getBoundingClientRect().bottom,
        1,
      );
    });

    it('only goes down while it is dragged down, with no row over another', async () => {
      let reached = 0;
      for (let step = 1; step <= 12; step++) {
        list.scrollTop = (list.scrollHeight * step) / 12;
        await settle();
        expect(Number(topRow(element).ariaPosInSet)).to.be.above(reached);
        reached = Number(topRow(element).ariaPosInSet);
        const boxes = rows(element).map((row) => row.getBoundingClientRect());
        for (const [index, box] of boxes.slice(1).entries()) expect(box.top).to.be.closeTo(boxes[index].bottom, 1);
      }
      expect(rowWith(element, 'Entry 9999.')).to.exist;
    });

    it('moves by just the distance scrolled when going up through rows it has not measured', async () => {
      list.scrollTop = 400_000;
      await settle();
      for (let step = 0; step < 10; step++) {
        const row = topRow(element);
        const before = row.getBoundingClientRect().top;
        list.scrollTop -= 120;
        await settle();
        expect(row.getBoundingClientRect().top - before).to.be.closeTo(120, 1);
      }
    });

    it('holds still when rows are appended, or one above the view grows', async () => {
      list.scrollTop = 400_000;
      await settle();
      const before = place();
      element.push(mixed(100));
      await until(() => rows(element)[0].ariaSetSize === '10100');
      expect(place()).to.eql(before);
      rows(element)[0].firstElementChild.style.paddingBottom = '300px';
      await settle();
      await settle();
      expect(place()).to.eql(before);
    });
  });
});
