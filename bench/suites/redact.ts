import { readTrace } from '../../src/read-trace.ts';
import { redact } from '../../src/redact/redact.ts';
import { Redactor } from '../../src/redact/redactor.ts';
import { generate, generatedFormats } from '../generators.ts';
import { median, within, type Result } from '../table.ts';

const FORMATS = ['openai-chat', 'claude-code', 'otlp'];
const EVENTS = 50_000;
const ROUNDS = 5;
const CHUNK = 65_536;

/** The median milliseconds of each, taken in turns so that both meet the same machine. */
function timesOf(...works: (() => unknown)[]): number[] {
  const rounds = Array.from({ length: ROUNDS }, () =>
    works.map((work) => {
      const start = performance.now();
      work();
      return performance.now() - start;
    }),
  );
  return works.map((_, index) => median(rounds.map((round) => round[index] ?? NaN)));
}

function parserOf(text: string): () => unknown {
  try {
    JSON.parse(text);
    return () => JSON.parse(text) as unknown;
  } catch {
    const lines = text.split('\n').filter((line) => line !== '');
    return () => lines.map((line) => JSON.parse(line) as unknown);
  }
}

/** What a build and a test run print. */
function terminalOutput(lines: number, isColoured: boolean): string {
  const paint = (code: number, text: string): string => (isColoured ? `\x1b[${code}m${text}\x1b[39m` : text);
  const kinds = [
    (n: number) => ` ${paint(32, '✓')} test/unit/module-${n}.test.ts (${n % 40} tests) ${paint(90, `${n % 900}ms`)}`,
    (n: number) => `   ${paint(32, 'Compiling')} crate-${n} v1.${n % 30}.2 (/home/dev/project/crates/crate-${n})`,
    (n: number) =>
      `src/view/file-${n}.ts:${n % 300}:7 ${paint(33, 'warning')} 'result' is assigned a value but never used`,
    (n: number) => `    at Object.handle (/home/dev/project/node_modules/router/lib/layer.js:${n % 200}:5)`,
    (n: number) => `npm http fetch GET 200 https://registry.example/package-${n} ${n % 90}ms (cache hit)`,
    (n: number) => `Tests: ${n % 70} passed, ${n % 70} total`,
  ];
  return Array.from({ length: lines }, (_, n) => kinds[n % kinds.length]?.(n)).join('\r\n');
}

function streamed(label: string, text: string): Result {
  const [time = NaN] = timesOf(() => {
    const stream = new Redactor().stream();
    for (let start = 0; start < text.length; start += CHUNK) stream.write(text.slice(start, start + CHUNK));
    stream.end();
  });
  const rate = Buffer.byteLength(text) / time / 1000;
  const work = `Redact ${(Buffer.byteLength(text) / 1e6).toFixed(0)} MB of ${label} terminal output as a stream, in Node`;
  const ours = `${time.toFixed(0)} ms`;
  return { work, ours, other: '', ratio: `${rate.toFixed(0)} MB/s`, goal: 'at least 100 MB/s', met: rate >= 100 };
}

export default function* redaction(_rig: unknown, wanted: readonly string[]): Generator<Result> {
  const named = generatedFormats.filter((format) => wanted.includes(format));
  for (const format of named.length > 0 ? named : FORMATS) {
    const text = generate(format, EVENTS);
    const trace = readTrace(text);
    const [ours = NaN, floor = NaN] = timesOf(() => redact(trace), parserOf(text));
    yield within(`Redact ${format}, 50,000 events, in Node`, ours, '`JSON.parse`', floor, 5);
  }
  yield streamed('plain', terminalOutput(300_000, false));
  yield streamed('coloured', terminalOutput(300_000, true));
}
