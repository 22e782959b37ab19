import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { applyPatch } from 'diff';
import { filesIn, Place, RUN, SUITE } from './support.ts';

const changesIn = (place: Place) => place.recording.events.filter((event) => event.kind === 'file_change');
const after = (path: string) => ({ path, phase: 'after' });

describe('the files of a recording', SUITE, () => {
  it('has each change once, from what the file held at the start', async (test) => {
    const place = new Place(test, {
      '.gitignore': 'built\n.env\n',
      '.gitattributes': '*.bat eol=crlf\n',
      'a.txt': 'one\n',
      'dirty.txt': 'committed\n',
      'left-dirty.txt': 'committed\n',
      'gone.txt': 'bye\n',
      'touched.txt': 'same\n',
      'old/näme with space.txt': 'moved\n',
      'run.bat': 'first\n',
      'logo.png': Buffer.from([137, 0, 1]),
    });
    place.sh('rm run.bat && git checkout -q run.bat && touch -d "1 hour ago" run.bat && git update-index -q --refresh');
    place.write({ 'dirty.txt': 'mine\n', 'left-dirty.txt': 'mine\n', 'notes.txt': 'untracked\n', '.env': 'MODE=a\n' });
    const shell = place.shell();
    await shell.step('echo two >> a.txt; git commit -qm two a.txt', 'FileSnapshot', after('a.txt'));
    await shell.step('echo three >> a.txt', 'FileSnapshot', after('a.txt'));
    await shell.step('mv old new', 'FileSnapshot', after('new/näme with space.txt'));
    await shell.step('mkdir -p x/y built; echo 1 > built/out; echo deep > x/y/z', 'FileSnapshot', after('x/y/z'));
    await shell.step('rm -r x', 'FileSnapshot', after('x/y/z'));
    await shell.step('mkdir x; echo again > x/w', 'FileSnapshot', after('x/w'));
    await shell.end(`echo theirs >> dirty.txt; rm gone.txt; touch touched.txt; printf '\\0' >> logo.png; echo MODE=b > .env
      printf 'second\\r\\n' >> run.bat; ln -s /etc/hostname link; mkfifo pipe; yes | head -c 1000001 > big`);

    const changes = changesIn(place);
    const told = changes.map(({ path, change, before, content, withheld, oldPath }) => [
      path,
      change,
      oldPath ?? withheld ?? [before, content],
    ]);
    assert.deepEqual(told.slice(0, 6), [
      ['a.txt', 'modified', ['one\n', 'one\ntwo\n']],
      ['a.txt', 'modified', ['one\ntwo\n', 'one\ntwo\nthree\n']],
      ['new/näme with space.txt', 'modified', 'old/näme with space.txt'],
      ['x/y/z', 'added', [undefined, 'deep\n']],
      ['x/y/z', 'deleted', ['deep\n', undefined]],
      ['x/w', 'added', [undefined, 'again\n']],
    ]);
    assert.deepEqual(told.slice(6).sort(), [
      ['.env', 'modified', 'secret'],
      ['big', 'added', 'large'],
      ['dirty.txt', 'modified', ['mine\n', 'mine\ntheirs\n']],
      ['gone.txt', 'deleted', ['bye\n', undefined]],
      ['link', 'added', [undefined, '/etc/hostname']],
      ['logo.png', 'modified', 'binary'],
      ['run.bat', 'modified', ['first\r\n', 'first\r\nsecond\r\n']],
    ]);
    for (const { before = '', content = '', diff } of changes)
      if (diff) assert.equal(applyPatch(before, diff), content);
    const hash = createHash('sha256')
      .update(Buffer.from([137, 0, 1, 0]))
      .digest('hex');
    assert.equal(place.find('FileSnapshot', after('logo.png'))[0]?.hash, `sha256:${hash}`);
    assert.deepEqual(place.find('ErrorEvent'), []);
  });

  it('leaves the repository as it was, and sees into a submodule', async (test) => {
    const place = new Place(test, { 'a.txt': 'one\n', 'b.txt': 'one\n' });
    place.write({ '../library/lib.txt': 'one\n' });
    place.sh(`cd ../library && git init -q && git add . && git commit -qm lib && cd ../project
      git -c protocol.file.allow=always submodule -q add ../library && git commit -qm sub
      echo stashed >> a.txt && git stash -q && touch b.txt`);
    const before = filesIn(join(place.project, '.git'));
    await place.run(`${RUN} -- sh -c 'echo two | tee -a a.txt b.txt library/lib.txt'`);
    assert.deepEqual(filesIn(join(place.project, '.git')), before);
    assert.deepEqual(
      changesIn(place)
        .map(({ path, before }) => `${path} ${before}`)
        .sort(),
      ['a.txt one\n', 'b.txt one\n', 'library/lib.txt one\n'],
    );
    assert.doesNotMatch(place.sh('git status --porcelain'), /blackbox/);
  });

  it('goes on when the command removes the repository', async (test) => {
    const place = new Place(test, { 'a.txt': 'one\n' });
    const { status } = await place.run(`${RUN} -- sh -c 'mv .git ../moved; echo two > a.txt; echo new > b.txt'`);
    assert.equal(status, 0);
    assert.deepEqual(
      changesIn(place)
        .map(({ content }) => content)
        .sort(),
      ['new\n', 'two\n'],
    );
  });
});

describe('secrets', SUITE, () => {
  const SECRETS = {
    split: `ghp_${'aB3d'.repeat(9)}`,
    argument: 'hunter2-hunter2',
    variable: 'plain words in a variable',
    loaded: 'l0aded-from-the-file',
    inFile: `sk-ant-api03-${'Zx9'.repeat(20)}`,
    copied: 'SETTING=only-in-the-secret-file',
    custom: 'PROJECT-48151623',
  };

  async function recordSecrets(place: Place, options: string) {
    place.env.DEPLOY_PASSWORD = SECRETS.variable;
    place.write({
      '.env': `DB_PASSWORD=${SECRETS.loaded}\n${SECRETS.copied}\n`,
      '../patterns': '/PROJECT-\\d+/\n',
      '../script': `printf ${SECRETS.split.slice(0, 12)}; sleep 0.5; echo ${SECRETS.split.slice(12)}
        echo "using $DEPLOY_PASSWORD" >&2; . ./.env; echo $DB_PASSWORD ${SECRETS.custom}; cat .env
        echo "const key = '${SECRETS.inFile}';" > config.js; cp .env backup.txt; touch ${SECRETS.custom}.txt`,
    });
    const { stdout } = await place.run(`${RUN} ${options} -- sh ../script --password ${SECRETS.argument}`);
    assert.ok(stdout.includes(SECRETS.split));
    const written = [place.folder, place.env.TMPDIR!].flatMap((folder) => [...filesIn(folder).values()]).join();
    return Object.keys(SECRETS).filter((name) => written.includes(SECRETS[name as keyof typeof SECRETS]));
  }

  it('never reach the disk, and the audit counts them', async (test) => {
    const place = new Place(test, { '.gitignore': '.env\n' });
    assert.deepEqual(await recordSecrets(place, '--redact-patterns ../patterns'), []);
    assert.ok(!place.output.includes(SECRETS.split.slice(12)));
    assert.equal(place.find('FileSnapshot', after('backup.txt'))[0]?.hash, null);
    const audit = place.recording.events.find((event) => event.kind === 'step' && event.type === 'redaction');
    const rules = (audit as { data: { ruleId: string }[] }).data.map(({ ruleId }) => ruleId);
    for (const rule of ['github_token', 'custom_1']) assert.ok(rules.includes(rule), rule);
  });

  it('include those that come into .env on the way, and not what its template has', async (test) => {
    const place = new Place(test, { '.env.example': 'SHOP=Corner-Shop\n' });
    const shell = place.shell();
    await shell.step('{ cat .env.example; echo API_SECRET=fir5t-of-two; } > .env', 'FileSnapshot', after('.env'));
    await shell.step('. ./.env; echo "using $API_SECRET ."', 'CommandOutput');
    await shell.step('echo DB_PASSWORD=sec0nd-of-two >> .env', 'FileSnapshot', after('.env'));
    await shell.end(`. ./.env; echo $API_SECRET $DB_PASSWORD | tee notes; cat .env.example; printf last`);
    assert.doesNotMatch([...filesIn(place.folder).values()].join(), /fir5t|sec0nd/);
    assert.equal(place.output.replaceAll('[REDACTED:known_value]', '*'), 'using * .\n* *\nSHOP=Corner-Shop\nlast');
  });

  it('are kept with --no-redact', async (test) => {
    const place = new Place(test, { '.gitignore': '.env\n' });
    const kept = await recordSecrets(place, '--no-redact');
    assert.deepEqual(
      kept.filter((name) => name !== 'split'),
      Object.keys(SECRETS).slice(1),
    );
    assert.ok(place.output.includes(SECRETS.split));
    assert.equal(place.find('SessionStart', { redact: false }).length, 1);
  });
});
