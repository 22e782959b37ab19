import type { Node, StringLiteral } from 'oxc-parser';
import { walk } from 'oxc-walker';
import type { SourceFile } from './syntax.ts';

export interface Import {
  specifier: StringLiteral;
  /** A declaration with no `with { ... }`. */
  lacksAttributes: boolean;
}

function specifierIn(node: Node): Node | null | undefined {
  switch (node.type) {
    case 'ImportDeclaration':
      return node.importKind === 'type' ? undefined : node.source;
    case 'ExportNamedDeclaration':
    case 'ExportAllDeclaration':
      return node.exportKind === 'type' ? undefined : node.source;
    case 'ImportExpression':
      return node.source;
    case 'TSExternalModuleReference':
      return node.expression;
    case 'CallExpression':
      return node.callee.type === 'Identifier' && node.callee.name === 'require' ? node.arguments[0] : undefined;
    default:
      return undefined;
  }
}

/** Every module that the file names at run time. */
export function importsOf(source: SourceFile): Import[] {
  const imports: Import[] = [];
  walk(source.parsed.program, {
    enter(node) {
      const specifier = specifierIn(node);
      if (specifier?.type === 'Literal' && typeof specifier.value === 'string')
        imports.push({
          specifier,
          lacksAttributes: 'attributes' in node && Array.isArray(node.attributes) && node.attributes.length === 0,
        });
    },
  });
  return imports;
}
