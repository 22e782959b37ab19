import type { Node } from 'oxc-parser';
import { isOnlyBindingIdentifier, walk } from 'oxc-walker';
import type { SurveyedFunction } from './survey.ts';
import { isFunction } from './syntax.ts';

/** Why a function would behave differently with its body in a `try` block, in the rare case that it would. */
export function obstacleIn({ node: { body }, obstacle }: SurveyedFunction): string | undefined {
  if (obstacle !== undefined || body?.type !== 'BlockStatement') return obstacle;
  const declared = new Set(
    body.body.flatMap((node) => (node.type === 'FunctionDeclaration' && node.id ? node.id.name : [])),
  );
  const seen = new Set<string>();
  let openVar: Node | undefined;
  let found: string | undefined;
  const declare = (name: string): void => {
    if (declared.has(name) && seen.has(name)) found = `it declares ${name} twice`;
    seen.add(name);
  };
  walk(body, {
    enter(node, parent) {
      if (node.type === 'FunctionDeclaration' && node.id) declare(node.id.name);
      if (isFunction(node)) return this.skip();
      if (node.type === 'VariableDeclaration' && node.kind === 'var') openVar = node;
      if (node.type === 'VariableDeclaration' && node.kind === 'await using' && parent?.type !== 'BlockStatement')
        found = 'it has `await using` in the head of a loop';
      const isInPattern =
        parent?.type.endsWith('Pattern') || parent?.type === 'RestElement' || parent?.type === 'Property';
      if (openVar && node.type === 'Identifier' && (isInPattern || isOnlyBindingIdentifier(node, parent)))
        declare(node.name);
    },
    leave(node) {
      if (node === openVar) openVar = undefined;
    },
  });
  return found;
}
