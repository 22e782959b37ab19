import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { readTrace } from '../../../src/index.ts';
import { Masker } from '../../../src/redact/masker.ts';
import { finish } from '../../../src/model/steps.ts';
import { maskedPlaces, maskLines } from '../../../src/view/masked-places.ts';
import { Timeline } from '../../../src/view/replay/timeline.ts';
import { Emulator, SCROLLBACK } from '../../../src/view/terminal/emulator.ts';
import { Picture } from '../../../src/view/terminal/picture.ts';
import { TerminalReplay } from '../../../src/view/terminal/terminal-replay.ts';
import { numberedLines, prints, privateKey, recording, TOKEN } from './recordings.ts';

const masker = new Masker();
const mask = (text) => masker.text(text);
const asItIs = (text) => text;
const runOf = (...steps) => readTrace(recording(...steps)).runs[0];
const tokensOf = (picture) => picture.lines(0, picture.height);
const linesOf = (picture) => tokensOf(picture).map((line) => line.map(({ text }) => text).join(''));

async function pictureOf(...steps) {
  const replay = new TerminalReplay(runOf(...steps), mask, () => {});
  await replay.seek();
  assert.ifError(replay.failure);
  return replay.picture;
}

async function writtenAtOnce(text, size) {
  const emulator = new Emulator();
  if (size) emulator.resize(size);
  await emulator.write(text);
  return new Picture(emulator, asItIs);
}

test('redrawn lines end as they were last drawn', async () => {
  const picture = await pictureOf(
    prints('one\r\n10%\r100%\r\nold\x1b[2K\rnew\x1b[2A\x1b[1', 40, 5),
    prints('GO\x1b[2B'),
  );
  assert.deepEqual(linesOf(picture), ['One', '100%', 'new']);
});

test('a line feed keeps its column in a terminal, and not in a pipe', async () => {
  assert.deepEqual(linesOf(await pictureOf(prints('ab\ncd', 40, 5))), ['ab', '  cd']);
  assert.deepEqual(linesOf(await pictureOf(prints('ab\ncd'))), ['ab', 'cd']);
});

test('a resize holds from its place on', async () => {
  const picture = await pictureOf(prints('\x1b[99Ca\r\n', 6, 5), prints('\x1b[99Cb\r\n', 10, 5));
  assert.deepEqual(linesOf(picture), ['     a', '         b']);
  assert.deepEqual(picture.size, { columns: 10, rows: 5 });
});

test('CJK and emoji take two cells, and a combining mark none', async () => {
  const picture = await pictureOf(prints('日🚀e\u0301.\x1b[6G!', 20, 3));
  assert.deepEqual(linesOf(picture), ['日🚀e\u0301!']);
  assert.equal(tokensOf(picture)[0][0].cells, 4);
});

test('absurd counts and sizes are refused', async () => {
  const counted = [...'STLMbIZ'].map((final) => `\x1b[2000000000${final}`).join('');
  assert.deepEqual(linesOf(await pictureOf(prints(`a${counted}b`, 1e9, 1e9))), ['ab']);
});

test('a credential is masked however it reaches the screen, at every cursor', async () => {
  const [start, end] = [TOKEN.slice(0, 4), TOKEN.slice(4)];
  const redrawn = await pictureOf(prints(`    ${end.slice(0, 18)}\r\n|\x1b[1;23H${end.slice(18)} |\r${start}`, 60, 5));
  assert.equal(linesOf(redrawn)[0], `${'[REDACTED:github_token]'.padEnd(TOKEN.length)} |`);
  const wrapped = await pictureOf(prints(`    ${end.slice(0, 18)}\x1b7\x1b[H${start}\x1b8${end.slice(18)}`, 30, 5));
  assert.deepEqual(linesOf(wrapped).join('').trim(), '[REDACTED:github_token]');

  const text = `${TOKEN}\n${privateKey()}\ndone`;
  const run = runOf(...text.match(/[^]{1,23}/g).map((piece) => prints(piece)));
  const timeline = finish(Timeline.of(run));
  const replay = new TerminalReplay(run, mask, () => {});
  for (let cursor = 0; cursor <= timeline.length; cursor++) {
    await replay.seek(timeline.at(cursor));
    assert.doesNotMatch(linesOf(replay.picture).join(), /Zq8|Fg0|MII|keyline/);
  }
  assert.equal(linesOf(replay.picture).at(-1), 'done');
});

test('the start of a credential is taken back once the rest is printed', async () => {
  const run = runOf(prints(`use ${TOKEN.slice(0, 10)}`));
  const replay = new TerminalReplay(run, mask, () => {});
  await replay.seek();
  run.events.at(-1).text += `${TOKEN.slice(10)}\n`;
  await replay.seek();
  assert.deepEqual(linesOf(replay.picture), ['use [REDACTED:github_token]']);
});

test('any way through a recording gives the screen that a terminal would have', async () => {
  const piece = fc.constantFrom(
    ...['word ', '日本 ', '\r', '\r\n', '\x1b[31m', '\x1b[0m', '\x1b[2J', '\x1b[H', '\x1b[A', '\x1b[K'],
    ...['\x1b[?1049h', '\x1b[?1049l', `${'- '.repeat(4500)}\r\n`],
  );
  const holds = async (pieces, cursors) => {
    const run = runOf(prints('> ', 120, 6), ...pieces.map((each) => prints(each)));
    const timeline = finish(Timeline.of(run));
    const replay = new TerminalReplay(run, asItIs, () => {});
    for (const cursor of cursors) {
      // A seek that is overtaken must leave nothing behind.
      replay.seek(timeline.at(cursor + 3));
      const moment = timeline.at(cursor);
      await replay.seek(moment);
      const expected = await writtenAtOnce(moment.asOf(run.events[0]).text, { columns: 120, rows: 6 });
      assert.deepEqual(tokensOf(replay.picture), tokensOf(expected));
    }
  };
  const cursors = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 3, maxLength: 4 });
  await fc.assert(fc.asyncProperty(fc.array(piece, { minLength: 10, maxLength: 12 }), cursors, holds), {
    seed: Number(process.env.SEED ?? 7),
    numRuns: Number(process.env.RUNS ?? 8),
  });
});

test('a long log is cut to its end, in the colour that was set at its start, without feeding all of it', async () => {
  const text = `\x1b[32m${numberedLines(200_000)}`;
  let fed = 0;
  const replay = new TerminalReplay(
    runOf(prints(text)),
    (each) => ((fed += each.length), each),
    () => {},
  );
  await replay.seek();
  const { picture } = replay;
  assert.ok(picture.isCut && picture.height > SCROLLBACK);
  assert.ok(fed < text.length / 10);
  const lineAt = (row) => picture.lines(row, row + 1)[0].map(({ text, look }) => [text, look.colour]);
  assert.deepEqual(lineAt(0), [[`line ${200_001 - picture.height}`, 'var(--_success)']]);
  assert.deepEqual(lineAt(picture.height - 1), [['line 200000', 'var(--_success)']]);
});

test('a run that grows is fed only what is new', async (context) => {
  const write = context.mock.method(Emulator.prototype, 'write');
  const run = runOf(prints('start\n'));
  const replay = new TerminalReplay(run, mask, () => {});
  for (const filler of ['a line\n', 'a bar\r', 'words ', '.']) {
    for (let round = 0; round < 8; round++) {
      run.events[0].text += filler.repeat(10_000 / filler.length);
      await replay.seek();
    }
  }
  assert.equal(write.mock.calls.map(({ arguments: [text] }) => text).join(''), run.events[0].text);
});

test('labels put in their places give the masked text, and masked lines keep their number', () => {
  const part = fc.constantFrom(TOKEN, privateKey(), '[REDACTED:github_token]', ' ', '\n', 'word', 'password=', '"');
  const holds = (parts) => {
    const text = parts.join('');
    const rebuilt = maskedPlaces(text, mask(text)).reduceRight(
      (each, { start, end, label }) => each.slice(0, start) + label + each.slice(end),
      text,
    );
    assert.equal(rebuilt, mask(text));
    assert.equal(maskLines(text.split('\n'), mask).length, text.split('\n').length);
  };
  fc.assert(fc.property(fc.array(part), holds), {
    seed: Number(process.env.SEED ?? 7),
    numRuns: Number(process.env.RUNS ?? 300),
  });
});
