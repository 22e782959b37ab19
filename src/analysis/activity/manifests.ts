import { parse as parseToml } from 'smol-toml';
import { asList, asObject, asString, type JsonObject } from '../../json/values.ts';
import { baseName, joinPath } from './paths.ts';
import type { PackageChange } from './types.ts';

/** A package and the version asked for, which is empty where any will do. */
export type Requirement = readonly [name: string, version: string];

export type ManifestKind = 'npm' | 'requirements' | 'pyproject' | 'pipfile' | 'cargo' | 'go';

const KINDS = new Map<string, ManifestKind>([
  ['package.json', 'npm'],
  ['pyproject.toml', 'pyproject'],
  ['Pipfile', 'pipfile'],
  ['Cargo.toml', 'cargo'],
  ['go.mod', 'go'],
]);
const REQUIREMENTS_FILE = /(?:^|[/_.-])requirements(?:[/_.-][\w.-]{1,60})?\.(?:txt|in)$/;
const INSTALLED = /(?:^|\/)(?:node_modules|vendor|site-packages)\//;
const PYTHON_REQUIREMENT = /^([A-Za-z\d][\w.-]*) *(?:\[[^\]]*\] *)?((?:[<>=!~(@][^;#]*)?)(?:[;#].*)?$/;

export function manifestKindOf(path: string): ManifestKind | undefined {
  const tidy = joinPath('', path);
  const kind = KINDS.get(baseName(tidy)) ?? (REQUIREMENTS_FILE.test(tidy) ? 'requirements' : undefined);
  return kind === undefined || INSTALLED.test(tidy) ? undefined : kind;
}

export const isManifest = (path: string): boolean => manifestKindOf(path) !== undefined;

/** Python takes `Foo_Bar` and `foo-bar` for one package. */
export const pythonName = (name: string): string => name.toLowerCase().replace(/[_.]/g, '-');

/** A line such as `requests[socks]>=2; python_version > "3"`. Options, paths and URLs give nothing. */
export function pythonRequirement(line: unknown): Requirement[] {
  const [, name, version = ''] = PYTHON_REQUIREMENT.exec(asString(line)?.trim().replace(/\\$/, '') ?? '') ?? [];
  return name === undefined ? [] : [[pythonName(name), version.split(' --', 1)[0]?.trim() ?? '']];
}

/** Also reads a part of a go.mod. What only other modules need is left out. */
export function goRequirements(text: string): Requirement[] {
  let block = 'require';
  return text.split('\n').flatMap((whole): Requirement[] => {
    const line = whole.trim();
    block = /^(\w+) \($/.exec(line)?.[1] ?? (line === ')' ? 'require' : block);
    const [, name, version] = /^(?:require\s+)?([^\s/.]+\.\S+)\s+(v\d\S*)(?:\s+\/\/(?! indirect).*)?$/.exec(line) ?? [];
    return block === 'require' && name !== undefined && version !== undefined ? [[name, version]] : [];
  });
}

const valuesOf = (table: unknown): unknown[] => Object.values(asObject(table) ?? {});

/** Tables of names, each with a version or with details. */
function entriesOf(...tables: unknown[]): Requirement[] {
  return tables
    .flatMap((table) => Object.entries(asObject(table) ?? {}))
    .map(([name, wanted]) => {
      const { version, git, path } = asObject(wanted) ?? { version: wanted };
      return [name, asString(version ?? git ?? path) ?? ''];
    });
}

const pythonEntriesOf = (tables: unknown[]): Requirement[] =>
  tables
    .flatMap((table) => entriesOf(table))
    .flatMap(([name, version]): Requirement[] => (name === 'python' ? [] : [[pythonName(name), version]]));

function pyproject(file: JsonObject): Requirement[] {
  const project = asObject(file.project);
  const { poetry: poetryTable, uv } = asObject(file.tool) ?? {};
  const poetry = asObject(poetryTable);
  const lists = [
    project?.dependencies,
    asObject(uv)?.['dev-dependencies'],
    ...valuesOf(project?.['optional-dependencies']),
    ...valuesOf(file['dependency-groups']),
  ];
  const groups = valuesOf(poetry?.group).map((group) => asObject(group)?.dependencies);
  return [
    ...lists.flatMap(asList).flatMap(pythonRequirement),
    ...pythonEntriesOf([poetry?.dependencies, poetry?.['dev-dependencies'], ...groups]),
  ];
}

const cargo = (file: JsonObject): Requirement[] =>
  [file, file.workspace, ...valuesOf(file.target)]
    .map(asObject)
    .flatMap((part) => entriesOf(part?.dependencies, part?.['dev-dependencies'], part?.['build-dependencies']));

const READERS: Record<ManifestKind, (text: string) => Requirement[]> = {
  npm(text) {
    const file = asObject(JSON.parse(text)) ?? {};
    return entriesOf(file.peerDependencies, file.optionalDependencies, file.devDependencies, file.dependencies);
  },
  requirements: (text) => text.split('\n').flatMap(pythonRequirement),
  pyproject: (text) => pyproject(parseToml(text)),
  pipfile(text) {
    const file = parseToml(text);
    return pythonEntriesOf([file.packages, file['dev-packages']]);
  },
  cargo: (text) => cargo(parseToml(text)),
  go: goRequirements,
};

function requirementsOf(kind: ManifestKind, text: string | null | undefined): Requirement[] | undefined {
  try {
    return text ? READERS[kind](text.replace(/^\ufeff/, '')) : [];
  } catch {
    return undefined;
  }
}

export function compareRequirements(
  manifestPath: string,
  earlier: readonly Requirement[],
  later: readonly Requirement[],
): PackageChange[] {
  const before = new Map(earlier);
  const after = new Map(later);
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => before.get(name) !== after.get(name))
    .map((name) => ({
      manifestPath,
      packageName: name,
      change: !before.has(name) ? 'added' : after.has(name) ? 'updated' : 'removed',
      beforeVersion: before.get(name) || null,
      afterVersion: after.get(name) || null,
    }));
}

/**
 * The packages that differ between two versions of a manifest; null stands for no file. The result is undefined if
 * the path is no manifest or a version does not parse, as happens halfway through an edit.
 */
export function dependencyChangesBetween(
  path: string,
  before: string | null | undefined,
  after: string | null | undefined,
): PackageChange[] | undefined {
  const kind = manifestKindOf(path);
  const [earlier, later] = kind === undefined ? [] : [requirementsOf(kind, before), requirementsOf(kind, after)];
  return earlier && later && compareRequirements(path, earlier, later);
}
