import { expect, nextFrame } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import {
  all,
  asks,
  bakery,
  boundaryRun,
  call,
  click,
  isInView,
  longChat,
  mount,
  one,
  otlp,
  press,
  result,
  rows,
  rowWith,
  says,
  selectedRow,
  settle,
  textOf,
  until,
} from './support.ts';

const sequence = (data, width) => mount('<trace-sequence></trace-sequence>', { data }, width);
const heads = (element) => all(element, '.party').map(textOf);
const centre = (node) => node.getBoundingClientRect().left + node.getBoundingClientRect().width / 2;
const topRow = (element) => rows(element).find(isInView);

describe('<trace-sequence>', () => {
  it('draws each arrow between the lanes concerned', async () => {
    const element = await sequence(bakery);
    expect(heads(element)).to.eql(['User', 'Assistant', 'stock', 'quote', 'order']);
    const [, assistant, , quote] = all(element, '.party').map(centre);
    const arrow = rowWith(element, '"west"').querySelector('.arrow').getBoundingClientRect();
    expect(arrow.left).to.be.closeTo(assistant, 2);
    expect(arrow.right).to.be.closeTo(quote, 4);
  });

  it('pairs parallel calls with results that come in another order', async () => {
    const element = await sequence(bakery);
    expect(textOf(rowWith(element, '2 in parallel'))).to.contain('east');
    expect(textOf(rowWith(element, '14 a sack').querySelector('.ordinal'))).to.equal('2');
    await click(rowWith(element, '"west"'));
    await press(element, 'ArrowRight');
    expect(textOf(selectedRow(element))).to.contain('14 a sack');
  });

  it('marks errors, recovery and missing results in words', async () => {
    const element = await sequence([...bakery.messages, says(call('z', 'close', {}))]);
    expect(textOf(rowWith(element, 'No such item'))).to.match(/^Error.*recovered$/);
    expect(textOf(rowWith(element, 'Card declined')))
      .to.match(/^Error/)
      .and.not.match(/\brecovered/);
    expect(textOf(rows(element).at(-1))).to.contain('no result');
  });

  it('groups tools that do not fit, and regroups when it is resized', async () => {
    const names = Array.from({ length: 30 }, (_, index) => `tool${index}`);
    const data = [
      asks('Go'),
      ...[...names, 'tool7'].flatMap((name, id) => [says(call(`${id}`, name, {})), result(`${id}`, 'done')]),
    ];
    const element = await sequence(data, 440);
    expect(heads(element)).to.eql(['User', 'Assistant', 'tool0', 'tool7', '28 more']);
    element.parentNode.style.width = '320px';
    await settle();
    expect(heads(element)).to.eql(['User', 'Assistant', '30 tools']);
  });

  it('gives services lanes where there are no messages, and steps through calls and returns', async () => {
    const element = await sequence(
      otlp([
        ['buy', undefined, 0, 90],
        ['reserve', 'buy', 10, 40, { service: 'stock', error: 'sold out' }],
      ]),
    );
    expect(heads(element)).to.eql(['Caller', 'shop', 'stock']);
    const visited = [];
    for (let step = 0; step < 4; step++) {
      await press(element, 'ArrowDown');
      visited.push(textOf(selectedRow(element).querySelector('.spoken')));
    }
    expect(visited).to.eql(['Caller to shop:', 'shop to stock:', 'Error, stock to shop:', 'shop to Caller:']);
  });

  it('shows times only where the log has them', async () => {
    expect(all(await sequence(boundaryRun('a', ['ok'])), '.time').map(textOf)).to.include('300 ms');
    expect(
      all(await sequence(bakery), '.time')
        .map(textOf)
        .join(''),
    ).to.equal('');
  });

  it('is as tall as a short run, and no taller than its limit', async () => {
    expect((await sequence(longChat(2))).offsetHeight).to.be.below(180);
    const long = await sequence(longChat(1000));
    long.style.setProperty('--trace-max-height', '300px');
    expect(long.offsetHeight).to.equal(300);
  });

  it('draws only what the window shows when it has no height limit', async () => {
    const element = await mount('<trace-sequence></trace-sequence>');
    element.style.setProperty('--trace-max-height', 'none');
    element.data = longChat(5000);
    await element.updateComplete;
    await settle();
    scrollTo(0, document.documentElement.scrollHeight);
    await settle();
    expect(rows(element).length).to.be.below(80);
    expect(rowWith(element, 'Line 4999.')).to.exist;
  });

  for (const count of [10_000, 400_000]) {
    it(`reaches both ends of ${count} rows by keys and by scrolling`, async () => {
      const element = await sequence(longChat(count));
      for (const [key, line] of [
        ['End', count - 1],
        ['ArrowUp', count - 2],
        ['Home', 0],
        ['ArrowDown', 1],
      ]) {
        await press(element, key);
        expect(textOf(selectedRow(element))).to.contain(`Line ${line}.`);
        expect(isInView(selectedRow(element)), key).to.equal(true);
      }
      await press(element, 'PageDown');
      expect(element.selectedEvent.key).to.be.within(10, 16);

      const list = one(element, '[role=listbox]');
      let reached = -1;
      for (let step = 1; step <= 8; step++) {
        list.scrollTop = (list.scrollHeight * step) / 8;
        await settle();
        expect(Number(topRow(element).ariaPosInSet)).to.be.above(reached);
        reached = Number(topRow(element).ariaPosInSet);
      }
      expect(isInView(rowWith(element, `Line ${count - 1}.`))).to.equal(true);
      expect(one(element, '[part=head]').getBoundingClientRect().top).to.equal(list.getBoundingClientRect().top);
    });
  }

  it('paints the start of a long log before it has read the rest, and says that it is loading', async () => {
    for (const data of [longChat(50_000), { messages: longChat(50_000) }, JSON.stringify(longChat(60_000))]) {
      const element = await mount('<trace-sequence></trace-sequence>');
      await nextFrame();
      element.data = data;
      while (!rowWith(element, 'Line 0.')) await nextFrame();
      expect(one(element, '[role=progressbar]')).to.exist;
      expect(one(element, '[part=notice]')).not.to.exist;
      await element.updateComplete;
      expect(element.trace.runs[0].events.length).to.be.at.least(50_000);
      expect(element.trace.runs).to.have.length(1);
    }
  });

  it('holds still when rows are appended', async () => {
    const element = await sequence(longChat(10_000));
    one(element, '[role=listbox]').scrollTop = 50_000;
    await settle();
    const place = () => [textOf(topRow(element)), topRow(element).getBoundingClientRect().top];
    const before = place();
    element.push(longChat(500));
    await settle();
    expect(element.trace.runs[0].events).to.have.length(10_500);
    expect(place()).to.eql(before);
  });

  it('reveals a selection that was made while it was hidden', async () => {
    const element = await mount('<trace-sequence hidden></trace-sequence>', { data: longChat(5000) });
    element.select({ event: 3000 });
    await settle();
    element.hidden = false;
    await until(() => selectedRow(element));
    expect(isInView(selectedRow(element))).to.equal(true);
  });

  it('keeps the selection in view when it is made shorter', async () => {
    for (const count of [30, 3000]) {
      const element = await sequence(longChat(count));
      await press(element, 'End');
      element.style.height = '200px';
      await settle();
      await settle();
      expect(isInView(selectedRow(element))).to.equal(true);
    }
  });

  it('leaves keys alone while it is not focused', async () => {
    const element = await sequence(bakery);
    await sendKeys({ press: 'ArrowDown' });
    expect(element.selectedEvent).to.equal(undefined);
  });
});
