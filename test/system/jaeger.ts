import { spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import getPort from 'get-port';
import which from 'which';

export const JAEGER = which.sync(process.env.JAEGER_PATH ?? 'jaeger-all-in-one', { nothrow: true });

const HOST = '127.0.0.1';
const TCP = ['admin.http', 'collector.grpc-server', 'collector.http-server', 'collector.zipkin', 'http-server'];
const UDP = ['jaeger-binary', 'jaeger-compact', 'zipkin-compact'];

async function freeUdpPort() {
  const socket = createSocket('udp4');
  await once(socket.bind(0, HOST), 'listening');
  const { port } = socket.address();
  socket.close();
  return port;
}

/** Starts an empty Jaeger with every port on loopback. `feed` takes Zipkin spans, and waits until all are stored. */
export async function startJaeger() {
  const at = {};
  for (const name of [...TCP, 'query.grpc-server', 'query.http-server'])
    at[`${name}.host-port`] = `${HOST}:${await getPort({ host: HOST })}`;
  for (const name of UDP) at[`processor.${name}.server-host-port`] = `${HOST}:${await freeUdpPort()}`;
  at['reporter.grpc.host-port'] = at['collector.grpc-server.host-port'];
  const flags = Object.entries(at).map(([name, address]) => `--${name}=${address}`);
  // Otherwise it sends traces of its own to the default port of an agent.
  const agentPort = at['processor.jaeger-compact.server-host-port'].split(':')[1];
  const env = { JAEGER_DISABLED: 'true', JAEGER_AGENT_HOST: HOST, JAEGER_AGENT_PORT: agentPort };
  const child = spawn(JAEGER, [...flags, '--collector.queue-size=100000', '--log-level=error'], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const admin = `http://${at['admin.http.host-port']}`;
  const until = async (condition) => {
    while (!(await condition().catch(() => false))) {
      if (child.exitCode !== null || child.signalCode !== null) throw new Error(`Jaeger has stopped. ${log}`);
      await setTimeout(50);
    }
  };
  const saved = async () => {
    const metrics = await (await fetch(`${admin}/metrics`)).text();
    const counts = metrics.matchAll(/^jaeger_(?:collector_)?spans_saved_by_svc_total\{.*result="ok".*\} (\S+)$/gm);
    return [...counts].reduce((sum, [, count]) => sum + Number(count), 0);
  };
  await until(async () => (await fetch(admin)).ok);
  let sent = 0;
  async function feed(spans) {
    const response = await fetch(`http://${at['collector.zipkin.host-port']}/api/v2/spans`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(spans),
    });
    if (!response.ok) throw new Error(await response.text());
    sent += spans.length;
    await until(async () => (await saved()) >= sent);
  }
  return { url: `http://${at['query.http-server.host-port']}`, feed, stop: () => child.kill('SIGKILL') };
}
