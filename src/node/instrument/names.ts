// What a function or a class is called, from the place where it is written.
import type { Class, Node, PropertyKey } from 'oxc-parser';
import type { FunctionNode } from './syntax.ts';

const ANONYMOUS = '<anonymous>';

const TRANSPARENT = [
  'ParenthesizedExpression',
  'TSAsExpression',
  'TSSatisfiesExpression',
  'TSTypeAssertion',
  'TSNonNullExpression',
];

export interface Naming {
  /** As libtrace has it in an id. */
  name: string;
  /** For people. */
  label: string;
  /** The member, property or declarator that holds it. */
  holder: Node | undefined;
  /** Where libtrace says that it starts. */
  start: number;
}

/** The nearest of the ancestors, which run from the outside in, that is more than brackets or a cast. */
function holderIn(ancestors: readonly Node[]): Node | undefined {
  return ancestors.findLast(({ type }) => !TRANSPARENT.includes(type));
}

/** A private name keeps its `#`. */
export function keyName({ key, computed }: { key: PropertyKey; computed: boolean }): string | undefined {
  if (key.type === 'Literal') return String(key.value);
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Identifier' && !computed ? key.name : undefined;
}

function lastName(node: Node): string | undefined {
  if (node.type === 'MemberExpression') return keyName({ key: node.property, computed: node.computed });
  return node.type === 'Identifier' ? node.name : undefined;
}

function givenName(holder: Node | undefined): string | undefined {
  switch (holder?.type) {
    case 'MethodDefinition':
    case 'PropertyDefinition':
    case 'AccessorProperty':
    case 'Property':
      return keyName(holder);
    case 'VariableDeclarator':
      return lastName(holder.id);
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return lastName(holder.left);
    case 'ExportDefaultDeclaration':
      return 'default';
    default:
      return undefined;
  }
}

function describe(holder: Node | undefined, text: string): string {
  if (holder?.type === 'MethodDefinition' || holder?.type === 'Property')
    return `[${text.slice(holder.key.start, holder.key.end).slice(0, 40)}]`;
  const callee =
    holder?.type === 'CallExpression' || holder?.type === 'NewExpression' ? lastName(holder.callee) : undefined;
  return callee === undefined ? ANONYMOUS : `${callee} callback`;
}

export function isMethod(holder: Node | undefined): boolean {
  return (
    holder?.type === 'MethodDefinition' || (holder?.type === 'Property' && (holder.method || holder.kind !== 'init'))
  );
}

export function namingOf(node: FunctionNode | Class, ancestors: readonly Node[], text: string): Naming {
  const holder = holderIn(ancestors);
  const given = holder?.type === 'VariableDeclarator' ? givenName(holder) : undefined;
  const known = given ?? node.id?.name ?? givenName(holder);
  const kind = isMethod(holder) && holder !== undefined && 'kind' in holder ? holder.kind : '';
  const isExported = node.type.endsWith('Declaration') && holder?.type.startsWith('Export');
  return {
    name: known === undefined || known.includes('#') ? ANONYMOUS : known,
    label: `${kind === 'get' || kind === 'set' ? `${kind} ` : ''}${known ?? describe(holder, text)}`,
    holder,
    start: holder !== undefined && (isExported || isMethod(holder)) ? holder.start : node.start,
  };
}
