import { aTimeout, fixture, nextFrame, waitUntil } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import '../../components/index.ts';
import '../../components/internal/list/long-list.ts';
import '../../components/internal/screen-masker.ts';
import '../../components/trace-sequence/loop-box.ts';
import '../../src/lazy/payloads.ts';
import { lazyFormats } from '../../src/formats/lazy.ts';

// With the readers at hand, a test need only wait for frames.
await Promise.all(lazyFormats.map((format) => format.load()));

export const call = (id, name, input) => ({ type: 'tool_use', id, name, input });
export const says = (...content) => ({ role: 'assistant', content });
export const asks = (content) => ({ role: 'user', content });
export const result = (id, content, isError = false) =>
  asks([{ type: 'tool_result', tool_use_id: id, content, is_error: isError }]);

/** A recovered failure, two parallel calls answered out of order, and a failure that nothing puts right. */
export const bakery = {
  system: 'You run a bakery.',
  messages: [
    asks('Order flour.'),
    says(call('a', 'stock', { item: 'flower' })),
    result('a', 'No such item', true),
    says({ type: 'text', text: 'I misspelled it.' }, call('b', 'stock', { item: 'flour' })),
    result('b', '{"kilos":3}'),
    says(call('c', 'quote', { mill: 'east' }), call('d', 'quote', { mill: 'west' })),
    result('d', '14 a sack'),
    result('c', '12 a sack'),
    says(call('e', 'order', { mill: 'east' })),
    result('e', 'Card declined', true),
    says({ type: 'text', text: 'The card was declined.' }),
  ],
};

export const longChat = (count) =>
  Array.from({ length: count }, (_, index) => ({ role: index % 2 ? 'assistant' : 'user', content: `Line ${index}.` }));

export function boundaryRun(runId, outcomes, start = 0) {
  const events = [];
  let time = Date.UTC(2026, 0, 1) + start;
  const add = (type, attempt, data = {}) =>
    events.push({ system: 'guard', runId, ts: new Date(time).toISOString(), type, attempt, data });
  add('run.started', undefined, { metadata: { model: `model-${runId}` } });
  for (const [index, category] of outcomes.entries()) {
    const attempt = index + 1;
    add('attempt.started', attempt, { instructions: 'Give the total.' });
    time += 300;
    add('output.observed', attempt, { raw: `{"total":"try ${attempt}"}` });
    if (category === 'ok') add('verification.passed', attempt);
    else add('verification.failed', attempt, { category, issues: ['total must be a number'] });
    if (attempt === outcomes.length) break;
    add('repair.generated', attempt, { category, repairMessage: 'Use a number.' });
    add('retry.scheduled', attempt, { category, delayMs: 200 * attempt });
    time += 200 * attempt;
  }
  add(outcomes.at(-1) === 'ok' ? 'run.succeeded' : 'run.failed');
  return events;
}

/** OTLP from `[id, parent, start, end, more]`, with times in milliseconds. */
export function otlp(spans) {
  const nanoseconds = (time) =>
    time === undefined ? undefined : String(1_800_000_000_000_000_000n + BigInt(time * 1e6));
  const resourceSpans = spans.map(([name, parent, start, end, { service = 'shop', tokens, error } = {}]) => ({
    resource: { attributes: [{ key: 'service.name', value: { stringValue: service } }] },
    scopeSpans: [
      {
        spans: [
          {
            traceId: 'ab'.repeat(16),
            spanId: name,
            parentSpanId: parent,
            name,
            startTimeUnixNano: nanoseconds(start),
            endTimeUnixNano: nanoseconds(end),
            status: error ? { code: 2, message: error } : {},
            attributes: tokens ? [{ key: 'gen_ai.usage.input_tokens', value: { intValue: tokens } }] : [],
          },
        ],
      },
    ],
  }));
  return { resourceSpans };
}

export const skewedSpans = otlp([
  ['root', undefined, 0, 200],
  ['eager', 'root', -20, 30],
  ['reversed', 'root', 100, 90, { error: 'clock' }],
  ['stray', 'gone', 50, 80, { service: 'stock' }],
  ['endless', 'stray', 60, undefined],
]);

/** Looks through shadow roots, as a reader's eye does. */
export function all(root, selector) {
  const inside = (node) =>
    [...node.querySelectorAll('*')].flatMap((each) => [each, ...(each.shadowRoot ? inside(each.shadowRoot) : [])]);
  return [...(root.shadowRoot ? inside(root.shadowRoot) : []), ...inside(root)].filter((each) =>
    each.matches(selector),
  );
}

export const one = (root, selector) => all(root, selector)[0];
export const rows = (element) => all(element, '[part=row]');
export const textOf = (node) => (node.shadowRoot ?? node).textContent.replace(/\s+/g, ' ').trim();
export const rowWith = (element, text) => rows(element).find((row) => textOf(row).includes(text));
export const selectedRow = (element) => one(element, '[part=row]:is([aria-selected=true], [aria-current])');
export const button = (element, label) =>
  all(element, 'button').find((each) => (each.ariaLabel ?? textOf(each)).startsWith(label));

export async function settle() {
  await aTimeout(10);
  await nextFrame();
  await nextFrame();
}

export const until = (condition) => waitUntil(condition, undefined, { timeout: 10_000 });

export async function mount(markup, properties = {}, width = 760) {
  const parentNode = document.createElement('div');
  parentNode.style.width = `${width}px`;
  const element = await fixture(markup, { parentNode });
  Object.assign(element, properties);
  await element.updateComplete;
  await settle();
  return element;
}

export async function click(target) {
  target.click();
  await settle();
}

export async function press(element, key) {
  one(element, '.list').focus();
  await sendKeys({ press: key });
  await settle();
}

export function isInView(row) {
  const list = row.closest('.list');
  const top = list.querySelector('[part=head]')?.getBoundingClientRect().bottom ?? list.getBoundingClientRect().top;
  const box = row.getBoundingClientRect();
  return box.top >= top - 1 && box.bottom <= list.getBoundingClientRect().bottom + 1;
}
