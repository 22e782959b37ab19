import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it, type TestContext } from 'node:test';
import pty from '@lydell/node-pty';
import { typist } from '../../../src/node/record/launch/pty.ts';
import { Place, RUN, SUITE, until } from './support.ts';

/** Runs a script in a real terminal, which stays open for the test to read. */
function inTerminal(test: TestContext, place: Place, script: string) {
  const whole = `stty -g > before; ${script}; echo "status $?."; stty -g > after; echo finished; exec sleep 600`;
  const terminal = pty.spawn('sh', ['-c', whole], { cols: 100, rows: 30, cwd: place.cwd, env: place.env });
  test.after(() => terminal.kill('SIGKILL'));
  let screen = '';
  terminal.onData((text) => (screen += text));
  const shows = (text: string) => until(text, () => screen.includes(text));
  const settings = (name: string) => readFileSync(join(place.cwd, name), 'utf8');
  const ends = async (status: number) => {
    await shows('finished');
    assert.equal(/status (\d+)\./.exec(screen)?.[1], String(status));
    assert.equal(settings('after'), settings('before'));
    return screen;
  };
  return { terminal, shows, ends, settings };
}

describe('a command in a terminal', SUITE, () => {
  it('gets the size, the keys, a resize and Ctrl-C, and the terminal is put back', async (test) => {
    const place = new Place(test, {});
    place.env.TMUX = 'kept';
    place.write({
      'screen.js': `
        const { stdin, stdout } = process;
        const size = () => stdout.write('\\x1b[32m' + stdout.columns + 'x' + stdout.rows + '\\x1b[0m ');
        stdout.on('resize', size);
        stdin.on('data', (keys) => stdout.write('read ' + String(keys).toUpperCase()));
        stdout.write('\\x1b[?1049h\\x1b[?25l' + [stdin, stdout, process.stderr].map((each) => each.isTTY) + process.env.TMUX);
        size();`,
    });
    const { terminal, shows, ends } = inTerminal(test, place, `${RUN} -- node screen.js`);
    await shows('true,true,truekept\x1b[32m100x30');
    terminal.write('héllo\r');
    await shows('read HÉLLO');
    terminal.resize(61, 17);
    await shows('61x17');
    terminal.write('\x03');
    assert.match(await ends(130), /\^C.\[\?1049l.\[\?25h/);

    assert.deepEqual(
      place.find('SessionEnd').map(({ exitCode, signal }) => [exitCode, signal]),
      [[null, 'SIGINT']],
    );
    assert.ok(place.output.includes('\x1b[32m61x17\x1b[0m'));
    assert.ok(place.find('CommandOutput').every(({ text }) => !text.includes('\x1b')));
    const chunks = place.recording.events.flatMap((event) => (event.kind === 'output' ? event.chunks! : []));
    assert.deepEqual(
      [...new Set(chunks.flatMap(({ columns, rows }) => (columns ? `${columns}x${rows}` : [])))],
      ['100x30', '61x17'],
    );
  });

  it('loses none of its last output to a slow terminal, and keeps a bare line feed', async (test) => {
    const place = new Place(test, {});
    const script = `${RUN} -- sh -c 'stty -opost; seq 30000; exit 3'`;
    const { terminal, ends } = inTerminal(test, place, script);
    terminal.onData(() => {
      terminal.pause();
      setTimeout(() => terminal.resume(), 5);
    });
    const printed = Array.from({ length: 30_000 }, (_, index) => `${index + 1}\n`).join('');
    assert.ok((await ends(3)).startsWith(printed));
    assert.ok(place.output === printed);
  });

  it('takes piped input as a pipe, errors into a file, and keys from the terminal', async (test) => {
    const place = new Place(test, {});
    const inner = `test ! -t 0 && test -t 1 && wc -c; echo oops >&2; read key < /dev/tty; echo "got $key"; exec sleep 600`;
    const { terminal, shows, ends, settings } = inTerminal(
      test,
      place,
      `head -c 100000 /dev/zero | ${RUN} -- sh -c '${inner}' 2> errors`,
    );
    await shows('100000');
    terminal.write('yes\r');
    await shows('got yes');
    terminal.write('\x03');
    await ends(130);
    assert.match(settings('errors'), /^oops\n/);
  });

  it('takes a paste far larger than the terminal holds', async (test) => {
    const place = new Place(test, {});
    const { terminal, shows, ends } = inTerminal(
      test,
      place,
      `${RUN} -- sh -c 'stty raw -echo; echo ready; head -c 60000 | tee /dev/tty | wc -c'`,
    );
    await shows('ready');
    // Like a real terminal, this one must go on reading while the paste waits for room.
    typist(terminal.fd, () => true)(Buffer.from('. '.repeat(30_000)));
    assert.match(await ends(0), /60000/);
  });

  it('stops and goes on as a job of the shell', async (test) => {
    const place = new Place(test, {});
    const inner = 'kill -STOP $$; echo back $((1 + 1)); read key; echo "got $key"';
    const script = `set -m; ${RUN} -- sh -c '${inner}'; stty -g > stopped; fg; echo suspended; fg`;
    const { terminal, shows, ends, settings } = inTerminal(test, place, script);
    await shows('back 2');
    terminal.write('\x1a');
    await shows('suspended');
    terminal.write('on\n');
    assert.match(await ends(0), /got on/);
    assert.equal(settings('stopped'), settings('before'));
  });

  it('leaves a usable terminal, and no command, when the recorder is killed', async (test) => {
    const place = new Place(test, {});
    const waits = 'until [ "$(stty -g)" = "$(cat before)" ] && [ -e hung-up ]; do sleep 0.05; done';
    const inner = 'trap "touch hung-up; exit" HUP; kill -9 $PPID; while :; do sleep 0.05; done';
    await inTerminal(test, place, `${RUN} -- sh -c '${inner}'; ${waits}`).ends(0);
  });
});
