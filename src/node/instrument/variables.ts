// What a name that a function uses stands for.
import { isBuiltin } from 'node:module';
import type { Node, VariableDeclarator } from 'oxc-parser';
import type { ScopeTrackerNode } from 'oxc-walker';
import type { SourceFile } from './syntax.ts';

export interface Variable {
  name: string;
  type: string;
  /** `code` is a declared function, an enum, a namespace or a whole module, and is not recorded. */
  kind: 'let' | 'const' | 'import' | 'class' | 'code';
  /** At the top of its file, as opposed to in an enclosing function or block. */
  isTopLevel: boolean;
  /** What it brings in from outside the program, such as `node:fs`. */
  effect?: string;
}

const PURE_BUILT_INS = /^(?:assert|buffer|events|path|querystring|stream|string_decoder|timers|url|util|zlib)\b/;
const IMPURE_GLOBALS = ['process', 'performance', 'crypto', 'fetch', 'globalThis', 'global', 'WebSocket', 'navigator'];

function effectOfModule(specifier: string, name: string): string | undefined {
  const module = specifier.replace(/^node:/, '');
  const isPure = PURE_BUILT_INS.test(module) || (module === 'crypto' && /^(?:createH|hash$|timingSafe)/.test(name));
  return isPure || !isBuiltin(specifier) ? undefined : `node:${module}`;
}

/** How a use of a global makes a call depend on more than its values, if it does. */
export function effectOfGlobal(name: string, parent: Node): string | undefined {
  const member =
    parent.type === 'MemberExpression' && parent.property.type === 'Identifier'
      ? `${name}.${parent.property.name}`
      : '';
  if (member === 'Date.now' || member === 'Math.random') return member;
  if (name === 'Date' && parent.type === 'NewExpression' && parent.arguments.length === 0) return 'new Date()';
  return IMPURE_GLOBALS.includes(name) ? member || name : undefined;
}

function requiredBy({ init }: VariableDeclarator): string | undefined {
  if (init?.type !== 'CallExpression' || init.callee.type !== 'Identifier' || init.callee.name !== 'require') return;
  const [specifier] = init.arguments;
  return specifier?.type === 'Literal' ? String(specifier.value) : '';
}

type Facts = Pick<Variable, 'kind'> & Partial<Variable>;

function factsOf(declaration: ScopeTrackerNode, source: SourceFile, classNames: ReadonlySet<Node>): Facts {
  switch (declaration.type) {
    case 'Import': {
      const specifier = declaration.importNode.source.value;
      const isCode = declaration.node.type === 'ImportNamespaceSpecifier' || isBuiltin(specifier);
      return { kind: isCode ? 'code' : 'import', effect: effectOfModule(specifier, declaration.node.local.name) };
    }
    case 'Variable': {
      const { node, variableNode } = declaration;
      const declarator = variableNode.declarations.find(({ end }) => end >= node.end);
      if (declarator === undefined || variableNode.declare) return { kind: 'code' };
      const required = requiredBy(declarator);
      if (required !== undefined && (declarator.id === node || isBuiltin(required)))
        return { kind: 'code', effect: effectOfModule(required, node.name) };
      const { init } = declarator;
      const isInferred =
        declarator.id === node &&
        !node.typeAnnotation &&
        init?.type === 'Literal' &&
        Object(init.value) !== init.value &&
        init.value !== null;
      const kind = variableNode.kind === 'let' || variableNode.kind === 'var' ? 'let' : 'const';
      return { kind, type: isInferred ? typeof init.value : source.typeOf(node.typeAnnotation) };
    }
    case 'FunctionParam':
    case 'CatchParam':
      return {
        kind: 'let',
        type: source.typeOf(declaration.node.type === 'Identifier' ? declaration.node.typeAnnotation : null),
      };
    default:
      return { kind: classNames.has(declaration.node) ? 'class' : 'code' };
  }
}

export function variableOf(
  name: string,
  declaration: ScopeTrackerNode,
  source: SourceFile,
  classNames: ReadonlySet<Node>,
): Variable {
  return { name, type: 'unknown', isTopLevel: declaration.scope === '', ...factsOf(declaration, source, classNames) };
}
