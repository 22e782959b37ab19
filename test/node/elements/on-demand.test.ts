import assert from 'node:assert/strict';
import { it, mock } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { OnDemand } from '../../../components/internal/on-demand.ts';

const newHost = () => ({ requestUpdate: mock.fn() });
const offline = new Error('Offline');

function failingOnce() {
  const fetch = mock.fn(() => Promise.resolve('module'));
  fetch.mock.mockImplementationOnce(() => Promise.reject(offline));
  return { fetch, part: new OnDemand(fetch) };
}

it('a failure belongs to the hosts that asked, and another host tries again at once', async () => {
  const { fetch, part } = failingOnce();
  const [first, second, later] = [newHost(), newHost(), newHost()];
  await Promise.all([part.load(first), part.load(second)]);
  assert.deepEqual(
    [first, second, later].map((host) => part.failureFor(host)),
    [offline, offline, undefined],
  );
  assert.equal(first.requestUpdate.mock.callCount(), 1);
  await part.load(later);
  assert.deepEqual([part.moduleFor(first), part.failureFor(first), fetch.mock.callCount()], ['module', undefined, 2]);
});

it('a host that failed tries again after a rest, without waiting, and is drawn with the outcome', async (context) => {
  context.mock.timers.enable({ apis: ['Date'] });
  const { fetch, part } = failingOnce();
  const host = newHost();
  await part.load(host);
  assert.deepEqual([part.load(host), fetch.mock.callCount()], [undefined, 1]);
  context.mock.timers.tick(5000);
  assert.deepEqual([part.load(host), part.failureFor(host)], [undefined, offline]);
  await setImmediate();
  assert.deepEqual([part.module, host.requestUpdate.mock.callCount()], ['module', 2]);
});

it('a fetch ahead of need that fails costs no host its try', async () => {
  const { part } = failingOnce();
  await part.load();
  await part.load(newHost());
  assert.equal(part.module, 'module');
});
