// What a program destroys, in words that follow "A command".
import { gitWords, hasOption, operandsOf, setOf } from '../activity/shell/words.ts';
import type { Invocation } from '../activity/types.ts';

type Judge = (args: string[], stdin: string | undefined) => string | false | undefined;

const FOLDER = 'deletes a folder and all that is in it';
const DATABASE = 'drops or empties a database or a table';
const DISK = 'overwrites a disk';
const DISCARDS = 'discards uncommitted changes';
const CLOUD = 'deletes deployed resources or their data';

const SQL_STRING_OR_COMMENT = /'[^']*(?:'|$)|--.*|\/\*[^]*?(?:\*\/|$)/g;
const SQL_DESTROYS = /^(?:drop\s+(?:table|database|schema)\b|truncate\s|delete\s+from\s+\S+$)/i;

export function sqlDamage(sql: string): string | undefined {
  const statements = sql.replace(SQL_STRING_OR_COMMENT, ' ').split(';');
  return statements.some((statement) => SQL_DESTROYS.test(statement.trim())) ? DATABASE : undefined;
}

const git: Judge = (args) => {
  const [subcommand, ...rest] = gitWords(args);
  const operands = (): string[] => operandsOf(rest);
  switch (subcommand) {
    case 'push':
      if (hasOption(rest, 'n', 'dry-run')) return undefined;
      if (hasOption(rest, 'f', 'force', 'force-with-lease', 'mirror') || operands().some((ref) => ref.startsWith('+')))
        return 'force-pushes, which overwrites history on the remote';
      return (
        (hasOption(rest, 'd', 'delete') || operands().some((ref) => /^:./.test(ref))) &&
        'deletes a remote branch or tag'
      );
    case 'reset':
      return hasOption(rest, '', 'hard') && DISCARDS;
    case 'clean':
      return hasOption(rest, 'f', 'force') && !hasOption(rest, 'n', 'dry-run') && 'deletes untracked files';
    case 'checkout':
      return (operands().includes('.') || hasOption(rest, 'f', 'force')) && DISCARDS;
    case 'restore':
      return (
        operands().includes('.') && (!hasOption(rest, 'S', 'staged') || hasOption(rest, 'W', 'worktree')) && DISCARDS
      );
    case 'stash':
      return rest[0] === 'clear' && 'deletes every stash';
    default:
      return undefined;
  }
};

const sqlClient: Judge = (args, stdin = '') =>
  [...args.map((arg) => arg.replace(/^--\w+=|^-[ce](?=.)/, '')), stdin].map(sqlDamage).find(Boolean);

const mongo: Judge = (args, stdin = '') => /\.drop(?:Database)?\(\)/.test(args.join(' ') + stdin) && DATABASE;

/** A program that does harm when its arguments, joined by spaces, match. */
const when =
  (pattern: RegExp, damage: string): Judge =>
  (args) =>
    pattern.test(args.join(' ')) && damage;

const FIND_TESTS = setOf('-name -iname -path -ipath -regex -empty -mtime -mmin -newer -size');

const each = (names: string, judge: Judge): [string, Judge][] => names.split(' ').map((name) => [name, judge]);

const JUDGES = new Map<string, Judge>([
  ['rm', (args) => hasOption(args, 'rR', 'recursive') && FOLDER],
  ['rimraf', () => FOLDER],
  ['find', (args) => args.includes('-delete') && !args.some((arg) => FIND_TESTS.has(arg)) && FOLDER],
  ['git', git],
  ...each('del erase', when(/(?:^| )\/[sq]\b/i, 'deletes files without asking')),
  ...each('rd rmdir', when(/(?:^| )\/s(?: |$)/i, FOLDER)),
  ...each('remove-item ri', when(/(?:^| )-r(?:ec\w*)?\b/i, FOLDER)),
  ...each('psql mysql mariadb sqlite3 duckdb sqlcmd clickhouse-client cqlsh', sqlClient),
  ...each('mongo mongosh', mongo),
  ['drop', when(/^(?:table|database|schema) /i, DATABASE)],
  ['dropdb', () => DATABASE],
  ['mysqladmin', when(/(?:^| )drop /, DATABASE)],
  ['redis-cli', when(/(?:^| )flush(?:all|db)\b/i, DATABASE)],
  ['prisma', when(/^migrate reset|--force-reset/, DATABASE)],
  ...each('rails rake', when(/\bdb:(?:drop|reset)\b/, DATABASE)),
  ['dd', when(/(?:^| )of=\/dev\/(?!null|zero|std|fd\/|shm\/)/, DISK)],
  ...each('mkfs wipefs', when(/(?:^| )\/dev\//, DISK)),
  ['shred', () => 'overwrites files beyond recovery'],
  ...each('terraform tofu pulumi', when(/^(?:-\S+ )?(?:destroy\b|apply .*-destroy\b)/, CLOUD)),
  ['kubectl', when(/(?:^| )delete (?:(?:namespaces?|ns|pvc?)\b|\S+ --all\b)/, CLOUD)],
  ['aws', when(/(?:^| )s3 (?:rm .{0,999}--recursive|rb .{0,999}--force)/, CLOUD)],
  ...each(
    'docker podman docker-compose',
    when(
      /^(?:volume (?:rm|prune)|system prune .*--volumes|(?:compose )?down (?:\S+ ){0,4}(?:-v|--volumes)\b)/,
      'deletes the data in volumes',
    ),
  ),
]);

export function damageOf({ program, args, stdin }: Invocation): string | undefined {
  const judge = JUDGES.get(program.startsWith('mkfs.') ? 'mkfs' : program);
  return judge === undefined || args.includes('--help') ? undefined : judge(args, stdin) || undefined;
}
