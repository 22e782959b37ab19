import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import {
  all,
  asks,
  bakery,
  button,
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

const LISTS = ['trace-sequence', 'trace-transcript', 'trace-waterfall'];
const TAIL = 'Zq8Lm3Vx7Rt2Kp9Wn4Yb6Hc1Jd5Fg0Sa';
const KEY = ['sk', 'ant', 'api03', TAIL + TAIL].join('-');

/** All that a reader or a screen reader can get at. */
const everything = (element) =>
  [element, ...all(element, '*')]
    .flatMap((each) => [each.shadowRoot?.textContent, ...[...each.attributes].map(({ value }) => value)])
    .join(' ');

const leakyChat = {
  system: `The key is ${KEY}`,
  model: KEY,
  messages: [
    asks(`${'Please hurry. '.repeat(4)}${KEY}`),
    says({ type: 'thinking', thinking: KEY }, call('a', KEY, { [KEY]: KEY })),
    result('a', JSON.stringify({ nested: KEY }), true),
    says(call('b', 'Read', { file_path: '/app/.env' })),
    result('b', 'STORE_PASSWORD=plainwords42'),
    says(call('c', 'Write', { file_path: '/app/plainwords42.txt', content: 'hello' })),
    result('c', 'Written'),
    says({ type: 'text', text: `Done with \`${KEY}\`` }),
  ],
};
const leakySpans = otlp([
  ['root', undefined, 0, 200, { service: KEY }],
  [KEY, 'root', 10, 50, { error: KEY }],
  ['stray', `${KEY}x`, 60, 80],
]);

describe('masking on screen', () => {
  for (const [name, data] of Object.entries({ leakyChat, leakySpans })) {
    it(`leaves no part of a credential in any tab or detail of ${name}`, async () => {
      const viewer = await mount('<trace-viewer></trace-viewer>', { data }, 1200);
      const check = (where) => {
        const leak = new RegExp(`[^]{0,60}(?:${TAIL.slice(0, 8)}|plainwords)`).exec(everything(viewer));
        expect(leak?.[0], where).to.equal(undefined);
      };
      await until(() => rows(viewer).length > 0);
      if (data === leakyChat) await until(() => button(viewer, 'Files'));
      expect(everything(viewer)).to.include('[REDACTED');
      for (const tab of all(one(viewer, 'run-inspector'), '[aria-label=View] [role=tab]')) {
        await click(tab);
        await until(() => !one(one(viewer, 'run-inspector'), '[part=state]') || /Compare|Attempts/.test(textOf(tab)));
        check(textOf(tab));
      }
      for (const form of ['Overview', 'Raw']) {
        await click(button(viewer, form));
        for (const event of [undefined, -1, ...viewer.selectedRun.events.keys()]) {
          viewer.select({ event });
          await one(viewer, 'event-detail').updateComplete;
          check(`${form} of ${event}`);
        }
      }
    });
  }

  it('is lifted by reveal, for the elements inside too, and comes back', async () => {
    const source = await mount('<trace-source><trace-transcript></trace-transcript></trace-source>', {
      data: leakyChat,
    });
    source.reveal = true;
    await until(() => everything(source).includes(KEY));
    source.reveal = false;
    await until(() => !everything(source).includes(TAIL));
  });
});

describe('the filter', () => {
  for (const tag of LISTS) {
    it(`narrows <${tag}>, highlights its words, and says when nothing matches`, async () => {
      const element = await mount(`<${tag} filter="misspelled"></${tag}>`, { data: bakery });
      await until(() => rowWith(element, 'misspelled'));
      // A tree keeps what its matches hang from.
      expect(rows(element)).to.have.length(tag === 'trace-waterfall' ? 2 : 1);
      await until(() => CSS.highlights.get('traceglass-match')?.size === 1);
      element.filter = 'tool:nothing';
      await until(() => textOf(element).includes('No matches'));
      element.removeAttribute('filter');
      element.filter = undefined;
      await until(() => rows(element).length > 5);
    });
  }

  it('opens what was folded, and folds it again when it is cleared', async () => {
    const element = await mount('<trace-waterfall></trace-waterfall>', { data: bakery });
    await click(button(element, 'Fold all'));
    const folded = rows(element).length;
    element.filter = 'misspelled';
    await until(() => rowWith(element, 'misspelled'));
    element.filter = '';
    await until(() => rows(element).length === folded && !rowWith(element, 'misspelled'));
  });

  it('shows a call with the result that matches, and finds rows that were never drawn', async () => {
    const data = [...longChat(3000), says(call('z', 'lookup', {})), result('z', 'a needle')];
    const element = await mount('<trace-sequence filter="needle"></trace-sequence>', { data });
    await until(() => rowWith(element, 'needle'));
    expect(rows(element)).to.have.length(2);
  });
});

describe('a replay', () => {
  it('has no cost at its start, where no event is selected', async () => {
    const data = [
      asks('Hello'),
      { ...says('Hi'), type: 'message', model: 'claude-sonnet-4-5', usage: { input_tokens: 9000, output_tokens: 900 } },
    ];
    const element = await mount('<event-detail></event-detail>', { data });
    await until(() => textOf(element).includes(' est.'));
    element.controller.store.update({ cursor: 0 });
    await until(() => !textOf(element).includes('$'));
  });

  it('tells of a failed span in a conversation only once it has failed', async () => {
    const element = await mount('<trace-transcript src="/demo/examples/courier-report.otlp.json"></trace-transcript>');
    await until(() => rowWith(element, 'SELECT deliveries'));
    element.controller.store.update({ cursor: 16 });
    await until(() => rowWith(element, 'waiting'));
    expect(rowWith(element, 'SELECT deliveries')).not.to.exist;
  });

  for (const tag of LISTS) {
    it(`shows <${tag}> as the run stood`, async () => {
      const element = await mount(`<${tag}></${tag}>`, { data: bakery });
      element.controller.store.update({ cursor: 2 });
      await until(() => !rowWith(element, 'misspelled'));
      expect(rowWith(element, 'flower')).to.exist;
      expect(textOf(element)).not.to.include('No such item');
      expect(textOf(element)).not.to.include('Error');
    });
  }
});

describe('findings', () => {
  const stuck = [
    asks('Is it up?'),
    ...[1, 2, 3, 4, 5].flatMap((n) => [
      says(call(`p${n}`, 'lookup', { name: 'shop' })),
      result(`p${n}`, 'No such shop', true),
    ]),
    says('It is not.'),
  ];

  it('draw a loop as a box that folds to its first round', async () => {
    const element = await mount('<trace-sequence></trace-sequence>', { data: stuck });
    await until(() => one(element, '.loop-tab'));
    expect(all(element, '.loop')).to.have.length(10);
    await expect(element).to.be.accessible();
    await click(one(element, '.loop-tab'));
    expect(rows(element)).to.have.length(4);
    await click(rowWith(element, 'lookup'));
    await press(element, 'Enter');
    expect(rows(element)).to.have.length(12);
  });

  it('are neither counted nor marked before a replay has reached their end', async () => {
    const element = await mount('<run-inspector></run-inspector>', { data: stuck });
    await until(() => one(element, '.loop-tab') && one(element, '#tab-findings .badge'));
    element.controller.store.update({ cursor: 5 });
    await until(() => rows(element).length === 5);
    expect(all(element, '.loop, .finding, #tab-findings .badge')).to.be.empty;
  });

  for (const tag of LISTS) {
    it(`are marked in <${tag}>`, async () => {
      const data = [
        asks('Tidy up.'),
        says(call('a', 'Bash', { command: 'git reset --hard' })),
        result('a', ''),
        says('Done.'),
      ];
      const element = await mount(`<${tag}></${tag}>`, { data });
      await until(() => rowWith(element, 'destructive command'));
      expect(textOf(rowWith(element, 'destructive command'))).to.include('git reset');
    });
  }
});

describe('findings in a replay', () => {
  it('are listed once they have happened', async () => {
    const data = [asks('Tidy up.'), says(call('a', 'Bash', { command: 'git reset --hard' })), result('a', '')];
    const element = await mount('<trace-findings></trace-findings>', { data });
    await until(() => rows(element).length === 1);
    element.controller.store.update({ cursor: 2 });
    await until(() => textOf(element).includes('later in the replay'));
  });
});

describe('a range', () => {
  it('is selected with Shift, and dropped by a plain step', async () => {
    const element = await mount('<trace-sequence></trace-sequence>', { data: longChat(8) });
    await click(rows(element)[2]);
    await sendKeys({ down: 'Shift' });
    await press(element, 'ArrowDown');
    await press(element, 'ArrowDown');
    await sendKeys({ up: 'Shift' });
    expect(all(element, '.in-range').map(textOf).join()).to.match(/Line 2.*Line 3.*Line 4/);
    expect(textOf(selectedRow(element))).to.include('Line 4');
    await press(element, 'ArrowDown');
    expect(all(element, '.in-range')).to.be.empty;
  });
});

describe('a run that grows', () => {
  it('is still followed after a visit to another tab, and under a filter', async () => {
    const element = await mount('<run-inspector view="transcript"></run-inspector>');
    const lines = longChat(300);
    const shows = (line) =>
      until(() => rowWith(element, `Line ${line}.`) && isInView(rowWith(element, `Line ${line}.`)));
    element.push(lines.slice(0, 2));
    await shows(1);
    element.push(lines.slice(2, 100));
    await shows(99);
    await click(one(element, '#tab-findings'));
    element.push(lines.slice(100));
    await until(() => element.selectedRun.events.length === 300);
    await click(one(element, '#tab-transcript'));
    await shows(299);
    element.filter = '8';
    await until(() => !rowWith(element, 'Line 299.'));
    await shows(298);
    element.filter = '';
    await shows(299);
  });

  for (const tag of LISTS) {
    it(`is followed by <${tag}> until the reader scrolls away`, async () => {
      const element = await mount(`<${tag}></${tag}>`);
      const lines = longChat(400);
      const showsLast = (count) =>
        rowWith(element, `Line ${count - 1}.`) && isInView(rowWith(element, `Line ${count - 1}.`));
      for (const [from, to] of [
        [0, 4],
        [4, 30],
        [30, 200],
        [200, 202],
      ]) {
        element.push(lines.slice(from, to));
        await until(() => showsLast(to));
      }
      one(element, '.list').scrollTop -= 900;
      await settle();
      await settle();
      const still = rows(element).find(isInView);
      const [text, top] = [textOf(still), still.getBoundingClientRect().top];
      element.push(lines.slice(202));
      await until(() => rows(element)[0].ariaSetSize === '400');
      await settle();
      expect(rowWith(element, text).getBoundingClientRect().top).to.be.closeTo(top, 1);
    });
  }
});
