import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { ROOT_CONTEXT, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { BasicTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { build } from 'esbuild';
import { startServer } from '../../../scripts/serve.ts';
import { userProject } from '../installed.ts';
import { TOKEN } from './nightly-sessions.ts';
import { assertMasked, openPage, rowsOf, serving, shows } from './support.ts';

const DASHBOARD = `import { StrictMode, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { EventDetail, RunList, TraceSource, TraceWaterfall } from 'traceglass/react';

function Dashboard({ feed }: { feed: string }) {
  const [isLive, setLive] = useState(false);
  const [chosen, setChosen] = useState('Nothing is selected');
  return (
    <TraceSource
      src={feed}
      onTraceOpen={() => setLive(true)}
      onTraceClose={() => setLive(false)}
      onTraceSelect={({ detail: { run, event } }) =>
        setChosen(event?.kind === 'span' ? \`\${event.name}: \${event.error ?? 'ok'}\` : \`\${run.name}: \${run.status}\`)
      }
    >
      <h1>{isLive ? 'Live' : 'Offline'}</h1>
      <output>{chosen}</output>
      <RunList />
      <TraceWaterfall />
      <EventDetail />
    </TraceSource>
  );
}

createRoot(document.querySelector('main')!).render(<StrictMode><Dashboard feed={FEED} /></StrictMode>);`;

const PAGE = '<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="app.js"></script>';

describe('building a React dashboard of live runs', () => {
  const project = userProject({ 'app.tsx': DASHBOARD, 'site/index.html': PAGE });

  it("shows an OpenTelemetry program's spans as they end, and tells the app what is selected", async (t) => {
    const root = join(project, 'site');
    const site = await startServer({ root });
    t.after(site.close);
    const [viewer, feed] = await serving(t, project, ['serve', '--allow-origin', site.url]);
    await build({
      entryPoints: [join(project, 'app.tsx')],
      outdir: root,
      bundle: true,
      splitting: true,
      format: 'esm',
      jsx: 'automatic',
      define: { FEED: JSON.stringify(feed) },
    });
    const page = await openPage(t, site.url);
    await shows(page, 'h1', 'Live');

    const exporter = new OTLPTraceExporter({ url: new URL('/v1/traces', viewer).href });
    const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
    const tracer = provider.getTracer('support-desk');
    const startAgent = (name: string) => {
      const agent = tracer.startSpan(name, { attributes: { 'gen_ai.operation.name': 'invoke_agent' } });
      const useTool = (tool: string, args: object) => {
        const attributes = {
          'gen_ai.operation.name': 'execute_tool',
          'gen_ai.tool.name': tool,
          'gen_ai.tool.call.arguments': JSON.stringify(args),
        };
        return tracer.startSpan(tool, { attributes }, trace.setSpan(ROOT_CONTEXT, agent));
      };
      return { agent, useTool };
    };

    const triage = startAgent('triage');
    triage.useTool('find_order', { order: 17 }).end();
    await rowsOf(page, 'trace-waterfall', 'find_order').waitFor();
    triage.agent.end();
    await rowsOf(page, 'run-list', 'triage').waitFor();

    const refund = startAgent('refund');
    const failure = { code: SpanStatusCode.ERROR, message: 'The card has expired' };
    refund.useTool('pay_back', { order: 18, auth: TOKEN }).setStatus(failure).end();
    refund.agent.setStatus(failure).end();
    await provider.shutdown();

    await rowsOf(page, 'run-list', 'refund').click();
    await shows(page, 'output', 'refund: error');
    await rowsOf(page, 'trace-waterfall', 'pay_back').click();
    await shows(page, 'output', 'pay_back: The card has expired');
    await shows(page, 'event-detail', '[REDACTED:');
    assert.equal(await rowsOf(page, 'run-list').count(), 2);
    const received = await page.evaluate("JSON.stringify(document.querySelector('trace-source').trace.runs)");
    assertMasked(received as string, TOKEN);
  });
});
