// The packages that a package manager is told to add or remove.
import { pythonRequirement, type Requirement } from '../manifests.ts';
import type { Invocation, PackageChange } from '../types.ts';
import { hasOption, operandsOf, setOf } from './words.ts';

interface Manager {
  manifest: string;
  adds: ReadonlySet<string>;
  removes: ReadonlySet<string>;
  /** Options that take the next word. */
  valued: ReadonlySet<string>;
  parse: (word: string) => Requirement[];
}

/** `name@version`. Paths, archives and URLs give nothing. */
function atVersion(word: string): Requirement[] {
  const [, name, version = ''] = /^(@?\w[\w./-]*)(?:@(.+))?$/.exec(word) ?? [];
  return name === undefined || name.endsWith('.tgz') ? [] : [[name, version]];
}

const NODE: Manager = {
  manifest: 'package.json',
  adds: setOf('add install i'),
  removes: setOf('remove rm uninstall un'),
  valued: setOf(
    '--filter -F --prefix -C --dir --cwd --workspace --registry --tag --omit --include --loglevel --cache --reporter',
  ),
  parse: atVersion,
};

const PYTHON: Manager = {
  manifest: 'pyproject.toml',
  adds: setOf('add'),
  removes: setOf('remove'),
  valued: setOf(
    '-r -e -c -i -f -t -p -G -E --requirement --editable --constraint --index-url --extra-index-url --index --find-links --target --prefix --python --group --optional --extra --package --source --timeout --retries --trusted-host --no-binary --only-binary --cache-dir --progress-bar --root-user-action',
  ),
  parse: (word) =>
    /\.(?:whl|gz|zip)$|^(?:pip|setuptools|wheel)(?![\w-])/.test(word) ? [] : pythonRequirement(word.replace('@', '==')),
};

const PIP: Manager = { ...PYTHON, manifest: '', adds: setOf('install'), removes: setOf('uninstall') };

const MANAGERS = new Map<string, Manager>([
  ['npm', { ...NODE, valued: new Set([...NODE.valued, '-w']) }],
  ...['pnpm', 'yarn', 'bun'].map((name) => [name, NODE] as const),
  ...['uv', 'poetry', 'pdm'].map((name) => [name, PYTHON] as const),
  ['pip', PIP],
  ['pipenv', { ...PIP, manifest: 'Pipfile' }],
  [
    'cargo',
    {
      manifest: 'Cargo.toml',
      adds: setOf('add'),
      removes: setOf('remove rm'),
      valued: setOf('-p -F --package --features --path --git --branch --tag --rev --rename --target --manifest-path'),
      parse: atVersion,
    },
  ],
  ['go', { manifest: 'go.mod', adds: setOf('get'), removes: new Set(), valued: setOf('-C'), parse: atVersion }],
]);

export function packageChangesOf({ program, args }: Invocation): PackageChange[] {
  const isPipOfUv = program === 'uv' && args[0] === 'pip';
  const manager = MANAGERS.get(isPipOfUv ? 'pip' : program);
  if (manager === undefined || hasOption(args, 'gh', 'global', 'no-save', 'dry-run', 'help')) return [];
  const [subcommand = '', ...words] = operandsOf(isPipOfUv ? args.slice(1) : args, manager.valued);
  if (!manager.adds.has(subcommand) && !manager.removes.has(subcommand)) return [];
  const updates = hasOption(args, 'uU', 'upgrade');
  return words.flatMap(manager.parse).map(([packageName, version]) => {
    const removes = manager.removes.has(subcommand) || version === 'none';
    return {
      manifestPath: manager.manifest,
      packageName,
      change: removes ? 'removed' : updates ? 'updated' : 'added',
      beforeVersion: null,
      afterVersion: removes ? null : version || null,
    };
  });
}
