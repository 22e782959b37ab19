// `export { Shape } from './shapes'` may name a type, which `tsc` leaves out. A compiler that sees one file cannot tell.
import { dirname, resolve } from 'node:path';
import type MagicString from 'magic-string';
import type { ExportNamedDeclaration, ExportSpecifier, ModuleExportName, Node, Program } from 'oxc-parser';
import { entryOf } from '../../model/maps.ts';
import { isFile, isTypeScript, type Project } from './project.ts';
import { SourceFile } from './syntax.ts';

/** A name in another module. */
interface Origin {
  from: string;
  name: string;
}

interface Exports {
  /** True for a value, and false for a type. */
  named: Map<string, boolean | Origin>;
  stars: string[];
}

const nameOf = (node: ModuleExportName): string => (node.type === 'Literal' ? node.value : node.name);

/** The name that a statement declares as a type, or as a value that may share its name with one. */
function declaredBy(node: Node | null): [name: string, isValue: boolean][] {
  if (node?.type === 'VariableDeclaration') return node.declarations.flatMap(declaredBy);
  if (node === null || !('id' in node) || node.id?.type !== 'Identifier') return [];
  return [[node.id.name, node.type !== 'TSInterfaceDeclaration' && node.type !== 'TSTypeAliasDeclaration']];
}

function localsOf({ body }: Program): Exports['named'] {
  const locals: Exports['named'] = new Map();
  for (const node of body) {
    for (const [name, isValue] of declaredBy(node.type === 'ExportNamedDeclaration' ? node.declaration : node))
      locals.set(name, isValue || (locals.get(name) ?? false));
    if (node.type !== 'ImportDeclaration') continue;
    for (const specifier of node.specifiers) {
      if (specifier.type !== 'ImportSpecifier' || locals.has(specifier.local.name)) continue;
      const isType = node.importKind === 'type' || specifier.importKind === 'type';
      locals.set(specifier.local.name, !isType && { from: node.source.value, name: nameOf(specifier.imported) });
    }
  }
  return locals;
}

function meaningOf(
  node: ExportNamedDeclaration,
  specifier: ExportSpecifier,
  locals: Exports['named'],
): boolean | Origin {
  if (node.exportKind === 'type' || specifier.exportKind === 'type') return false;
  const name = nameOf(specifier.local);
  return node.source ? { from: node.source.value, name } : (locals.get(name) ?? true);
}

function exportsOf(program: Program): Exports {
  const locals = localsOf(program);
  const exports: Exports = { named: new Map(), stars: [] };
  for (const node of program.body) {
    if (node.type === 'ExportAllDeclaration' && node.exported === null) exports.stars.push(node.source.value);
    if (node.type !== 'ExportNamedDeclaration') continue;
    for (const [name] of declaredBy(node.declaration)) exports.named.set(name, locals.get(name) ?? true);
    for (const specifier of node.specifiers)
      exports.named.set(nameOf(specifier.exported), meaningOf(node, specifier, locals));
  }
  return exports;
}

export class TypeExports {
  readonly #project: Project;
  readonly #exports = new Map<string, Exports>();

  constructor(project: Project) {
    this.#project = project;
  }

  /** Puts `type` before each exported name that is known to come from a type in another file. */
  mark({ parsed: { program } }: SourceFile, file: string, output: MagicString): void {
    if (!isTypeScript(file)) return;
    const locals = localsOf(program);
    for (const node of program.body) {
      if (node.type !== 'ExportNamedDeclaration') continue;
      for (const specifier of node.specifiers) {
        const meaning = meaningOf(node, specifier, locals);
        if (typeof meaning === 'object' && this.#isType(meaning, file)) output.appendLeft(specifier.start, 'type ');
      }
    }
  }

  #isType(origin: Origin, importer: string): boolean {
    const pending = [{ ...origin, importer }];
    const seen = new Set<string>();
    let isType = false;
    for (const { from, name, importer } of pending) {
      const file =
        this.#project.resolve(from, importer) ?? resolve(dirname(importer), from.replace(/(?:\.js)?$/, '.d.ts'));
      if (!isTypeScript(file) || !isFile(file) || seen.size === seen.add(`${name} ${file}`).size) continue;
      const { named, stars } = entryOf(this.#exports, file, () => exportsOf(SourceFile.read(file).parsed.program));
      const meaning = named.get(name);
      if (meaning === true) return false;
      if (meaning === false) isType = true;
      else
        for (const next of meaning ? [meaning] : stars.map((star) => ({ from: star, name })))
          pending.push({ ...next, importer: file });
    }
    return isType;
  }
}
