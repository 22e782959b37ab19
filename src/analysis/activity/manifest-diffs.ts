// An edit shows a few lines of a manifest, which no parser takes. These readers go by the look of each line.
import type { DiffLine } from '../../view/edits.ts';
import {
  compareRequirements,
  goRequirements,
  manifestKindOf,
  pythonName,
  pythonRequirement,
  type ManifestKind,
  type Requirement,
} from './manifests.ts';
import type { PackageChange } from './types.ts';

const NPM_VERSION =
  /^(?:[~^<>]|\d+\.[\dx])[\w.+=-]*(?: [\d<>|^~-].*)?$|^(?:\*|latest)$|^(?:workspace|npm|catalog|github|file):/;
/** Keys with a version for a value that name no package. */
const OWN_KEYS = new Set('version node npm pnpm yarn bun vscode edition rust-version resolver python'.split(' '));

/** `section` is undefined where the lines do not show which one they are in. */
function npm(lines: readonly string[]): Requirement[] {
  let section: string | undefined;
  return lines.flatMap((line): Requirement[] => {
    section = /^\{? ?"([^"]+)": *[{[]/.exec(line)?.[1] ?? (/^[}\]]/.test(line) ? '' : section);
    const inside = section;
    if (/[}\]],?$/.test(line)) section = '';
    return Array.from(line.matchAll(/"([^"]{1,214})": ?"([^"]{0,300})"/g)).flatMap(([, name = '', version = '']) => {
      const counts =
        inside === undefined ? NPM_VERSION.test(version) && !OWN_KEYS.has(name) : /dependencies$/i.test(inside);
      return counts ? [[name, version] as const] : [];
    });
  });
}

function toml(lines: readonly string[], isPython: boolean): Requirement[] {
  let table: string | undefined;
  let list: string | undefined;
  return lines.flatMap((line): Requirement[] => {
    const header = /^\[+([^\]["]+)\]+$/.exec(line)?.[1];
    table = header ?? table;
    const ownTable = /dependencies\.([\w-]+)$/.exec(header ?? '')?.[1];
    if (ownTable !== undefined) return [[ownTable, '']];
    const [, key, value = line] = /^([\w-]+) *= *(.*)/.exec(line) ?? [];
    if (key !== undefined) list = value.startsWith('[') ? key : undefined;
    const inTable = table === undefined ? undefined : /(?:dependencies|dependency-groups|packages)$/.test(table);

    if (isPython && (key === undefined || list !== undefined)) {
      const listed = Array.from(value.matchAll(/"([^"]*)"/g)).flatMap(([, item]) => pythonRequirement(item));
      if (inTable === true || list?.endsWith('dependencies')) return listed;
      return list === 'requires' ? [] : listed.filter(([, version]) => /^[<>=~!]=?\d/.test(version));
    }
    if (key === undefined || OWN_KEYS.has(key) || key.endsWith('version') || key.endsWith('python')) return [];
    const version = /(?:^|version *= *)"([~^=<>]{0,2}[\d*][^"]*)"/.exec(value)?.[1];
    return (inTable ?? version !== undefined) ? [[isPython ? pythonName(key) : key, version ?? '']] : [];
  });
}

const READERS: Record<ManifestKind, (lines: string[]) => Requirement[]> = {
  npm,
  requirements: (lines) => lines.flatMap(pythonRequirement),
  pyproject: (lines) => toml(lines, true),
  pipfile: (lines) => toml(lines, true),
  cargo: (lines) => toml(lines, false),
  go: (lines) => goRequirements(lines.join('\n')),
};

/** The packages that a diff of a manifest adds, removes or updates. */
export function dependencyChangesIn(path: string, diff: readonly DiffLine[]): PackageChange[] {
  const kind = manifestKindOf(path);
  if (kind === undefined) return [];
  const side = (hidden: DiffLine['type']): Requirement[] => {
    const hunks: string[][] = [[]];
    for (const { type, text } of diff) {
      if (type === 'heading') hunks.push([]);
      else if (type !== hidden) hunks.at(-1)?.push(text.trim());
    }
    return hunks.flatMap(READERS[kind]);
  };
  return compareRequirements(path, side('added'), side('removed'));
}
