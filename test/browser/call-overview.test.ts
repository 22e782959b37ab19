import { expect, fixture, html } from '@open-wc/testing';
import { renderCall } from '../../components/event-detail/call-overview.ts';
import type { SpanEvent } from '../../src/model/events.ts';

const shelf = (tents: number) => ({
  $type: 'Map',
  value: [
    ['tent', tents],
    ['stove', 3],
  ],
});
const call = {
  type: 'function',
  input: {
    arguments: { when: { $type: 'Date', value: '2026-06-05' }, ids: { $type: 'Array', value: [1], $cut: 4000 } },
    env: { shelf: shelf(2) },
  },
  output: { $type: 'Receipt', cents: { $type: 'bigint', value: '5' } },
  attributes: { fnId: 'a.ts#-#hire#L1C1', envAtExit: { shelf: shelf(1), late: true } },
} as unknown as SpanEvent;

describe('a traced call', () => {
  it('shows its values as what they were, and marks what it changed', async () => {
    const element = await fixture(html`<div>${renderCall(call)}</div>`);
    const rows = (title: string) =>
      [...element.querySelectorAll(`[role=tree][aria-label="${title}"] [role=treeitem]`)].map((row) =>
        [...row.querySelectorAll(':scope > span')].map((span) => span.textContent).join(' '),
      );
    expect(rows('Arguments')).to.eql(['when Date 2026-06-05', 'ids Array 1 item 4,000 more not recorded', '0 1']);
    expect(rows('Result')).to.eql(['returned Receipt 1 key', 'cents 5n']);
    expect(rows('Environment after')).to.eql(['shelf Map 2 items', '"tent" 1 changed', '"stove" 3', 'late true added']);
    await expect(element).to.be.accessible();
  });

  it('is not any other span', () => {
    expect(renderCall({ ...call, attributes: {} })).to.equal(undefined);
  });
});
