import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { invocationsOf } from '../../../src/analysis/activity/shell/invocations.ts';
import { quoteWords } from '../../../src/analysis/activity/shell/words.ts';
import { damageOf } from '../../../src/analysis/findings/destructive.ts';
import { check } from '../read/chunks.ts';

const destroys = (line: string) => invocationsOf(line).some(damageOf);

const DESTRUCTIVE = [
  'rm -rf build',
  'rm -fr build',
  'sudo rm -r -f /srv',
  'sudo -u www /bin/rm --recursive x',
  '\\rm -Rf x',
  'r"m" x -rf',
  "bash -lc 'cd a && rm -rf b'",
  `sh -c "bash -euo pipefail -c 'rm -rf b'"`,
  'env -u A B=1 timeout -s KILL 5 nice -n 3 rm -rf x',
  'ls | xargs -n 1 -I {} rm -rf {}',
  'find . -name a -exec rm -rf {} \\;',
  'find . -name a -exec sh -c \'rm -rf "$1"\' _ {} +',
  'find src -delete',
  'echo "$(rm -rf x)"',
  'a=`rm -rf x`',
  'diff <(rm -rf x) y',
  'cat <<END\n$(rm -rf x)\nEND',
  'bash <<END\nrm -rf x\nEND',
  'echo "rm -rf x" | sh',
  'for d in a b; do if true; then rm -rf "$d"; fi; done',
  'eval "rm -rf x"',
  'ssh -p 22 host "rm -rf /srv"',
  'docker compose exec -T db dropdb shop',
  'git push origin main --force',
  'git -C app push -uf origin main',
  'git push origin +main',
  'git push origin :old',
  'git reset --hard',
  'git clean -fdx',
  'git checkout -- .',
  'psql -c "DROP TABLE users"',
  'mysql -e "use a; drop database a"',
  'psql <<SQL\n-- start again\nTRUNCATE orders;\nSQL',
  'echo "delete from users;" | sqlite3 a.db',
  'del /s *.js',
  'cmd /c "rd /s /q build"',
  'powershell -Command "Remove-Item build -Recurse -Force"',
  'dd if=a of=/dev/sda',
  'terraform destroy',
  'npx prisma migrate reset',
];

const HARMLESS = [
  'echo "rm -rf /"',
  'echo rm -rf x',
  "cat > clean.sh <<'END'\nrm -rf x\n$(rm -rf y)\nEND",
  'cat <<END\nrm -rf x\nEND',
  'ls # rm -rf x',
  'grep -rn "rm -rf" .',
  "echo '$(rm -rf x)'",
  'git commit -m "Stop using git push --force"',
  'rm -f a.txt',
  'rm -- -rf',
  'rm --help -r',
  'command -v rm -r',
  'bash clean.sh -c "rm -rf x"',
  'codex "run rm -rf build"',
  'git push -u origin fix-f',
  'git push --force --dry-run',
  'git reset --soft HEAD~',
  'git clean -fdn',
  'git restore --staged .',
  'git checkout -b fix',
  'git rm -r --cached x',
  'find . -name "*.pyc" -delete',
  `psql -c "select 'a; drop table b'"`,
  'psql -c "delete from users where id = 1"',
  'grep "DROP TABLE" schema.sql',
  'dd if=a of=/dev/null',
  'docker run --rm -it alpine',
  'terraform plan -destroy',
];

it('finds destructive commands however they are spelled or wrapped', () => {
  assert.deepEqual(
    DESTRUCTIVE.filter((line) => !destroys(line)),
    [],
  );
});

it('leaves alone what only mentions or resembles one', () => {
  assert.deepEqual(HARMLESS.filter(destroys), []);
});

it('follows cd, but not out of a subshell or through a variable', () => {
  const folders = invocationsOf('cd a; (cd b; x); x; cd ../c && x; cd "$D"; x; cd /srv; x').filter(
    ({ program }) => program === 'x',
  );
  assert.deepEqual(
    folders.map(({ folder }) => folder),
    ['a/b', 'a', 'c', '$PWD', '/srv'],
  );
});

it('gives back any arguments that were quoted, through nested shells', () => {
  check(
    fc.property(fc.array(fc.string()), fc.nat(3), (args, depth) => {
      let line = quoteWords(['echo', ...args]);
      for (let level = 0; level < depth; level++) line = quoteWords(['bash', '-lc', line]);
      assert.deepEqual(
        invocationsOf(line).map((each) => [each.program, ...each.args]),
        [['echo', ...args]],
      );
    }),
  );
});

it('takes any text, at any depth', () => {
  const pieces = fc.constantFrom(
    ...'$( ) ` " \' << E \n | && ; { } ${ (( if case sudo eval > \\ x'.split(' '),
    ' ',
    'sh -c ',
  );
  check(fc.property(fc.array(pieces, { maxLength: 40 }), (list) => void invocationsOf(list.join(''))));
  for (const piece of ['$(', '(', '{ ', '"$(', '${a:-', 'sudo ', 'eval ', 'if ', 'a|', 'cd a;'])
    assert.ok(destroys(`rm -rf x; ${piece.repeat(3000)}`), piece);
});
