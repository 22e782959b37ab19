import { expect } from '@open-wc/testing';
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
  selectedRow,
  textOf,
  until,
} from './support.ts';

const KEY = ['gh', 'p_', 'q7Zr4Tn9Wb2Xk5Vm8Jd3'.repeat(2)].join('');
const ran = (command, index) => [says(call(`c${index}`, 'bash', { command })), result(`c${index}`, 'ok')];
const logOf = (...commands) => [asks('Tidy up.'), ...commands.flatMap(ran), says({ type: 'text', text: 'Done.' })];
const risky = logOf('make', 'make', 'make', 'echo A=1 > .env', `rm -rf ${'a '.repeat(110)}${KEY}`);

async function checked(properties, width?) {
  const element = await mount('<trace-findings></trace-findings>', properties, width);
  await until(() => !textOf(element).includes('Checking'));
  return element;
}

describe('<trace-findings>', () => {
  it('is accessible, and says each severity in a word under the score', async () => {
    for (const theme of ['light', 'dark']) {
      const element = await checked({ data: risky, theme }, theme === 'dark' ? 320 : 760);
      await click(rowWith(element, 'repeated_call'));
      await expect(element).to.be.accessible();
      expect(all(element, '.severity').map(textOf)).to.eql(['High', 'High', 'High', 'Medium']);
      expect(textOf(one(element, '[part=score]')))
        .to.contain('Risk 100 of 100')
        .and.contain('4 findings');
    }
  });

  it('selects the evidence, by pointer and by keys, also where two findings share an event', async () => {
    const element = await checked({ data: risky });
    const keys = [];
    element.addEventListener('trace-select', ({ detail }) => keys.push(detail.event.key));
    await press(element, 'ArrowDown');
    await press(element, 'ArrowDown');
    expect(textOf(selectedRow(element))).to.contain('env_write');
    await press(element, 'End');
    await press(element, 'ArrowLeft');
    expect(textOf(selectedRow(element))).to.contain('3 of 3');
    await click(button(element, 'Next event'));
    expect(keys).to.eql([7, 7, 1, 5, 1]);
    element.select({ event: 9 });
    await until(() => textOf(selectedRow(element)).includes('destructive_command'));
  });

  it('masks evidence before it shortens it, unless told to reveal', async () => {
    expect(textOf(await checked({ data: risky }))).not.to.contain('ghp_');
    expect(textOf(await checked({ data: risky, reveal: true }))).to.contain('ghp_');
  });

  it('says when there are none, and follows a run that grows', async () => {
    const element = await mount('<trace-findings></trace-findings>');
    element.push([asks('Tidy up.'), ...ran('ls', 0)]);
    await until(() => textOf(element).includes('No findings'));
    element.push(ran('git reset --hard', 1));
    await until(() => rowWith(element, 'git reset --hard'));
  });

  it('draws only the rows in view', async () => {
    const element = await checked({ data: logOf(...Array.from({ length: 300 }, (_, index) => `rm -rf out${index}`)) });
    await until(() => rows(element).length > 0);
    expect(rows(element).length).to.be.below(100);
    await press(element, 'End');
    await until(() => rowWith(element, 'out299'));
  });
});
