import type { Node } from 'oxc-parser';
import { walk } from 'oxc-walker';
import { keyName } from './names.ts';
import type { FunctionNode, SourceFile } from './syntax.ts';

export interface Parameter {
  /** `total`, `...rest`, `{ id, name }`. */
  name: string;
  type: string;
  /** An item of an array literal that gives its argument. */
  capture: string;
}

type Annotated = { typeAnnotation?: { typeAnnotation: Node } | null };

/** Spells a pattern without its defaults. As an expression, that puts together again what the pattern took apart. */
function spell(pattern: Node | null, asName: boolean): string {
  switch (pattern?.type) {
    case 'Identifier':
      return pattern.name;
    case 'AssignmentPattern':
      return spell(pattern.left, asName);
    case 'TSParameterProperty':
      return spell(pattern.parameter, asName);
    case 'RestElement':
      return `...${spell(pattern.argument, asName)}`;
    case 'ArrayPattern':
      return `[${pattern.elements.map((element) => spell(element, asName)).join(', ')}]`;
    case 'ObjectPattern': {
      const members = pattern.properties.flatMap((property) => {
        if (property.type === 'RestElement') return spell(property, asName);
        const key = keyName(property);
        if (key === undefined) return [];
        return asName ? key : `[${JSON.stringify(key)}]: ${spell(property.value, false)}`;
      });
      return `{ ${members.join(', ')} }`;
    }
    default:
      return asName ? '' : 'void 0';
  }
}

function withoutDefault(parameter: Node): Node {
  const bare = parameter.type === 'TSParameterProperty' ? parameter.parameter : parameter;
  return bare.type === 'AssignmentPattern' ? bare.left : bare;
}

/** The signature is never rewritten, which keeps `length`, the order of defaults and the engine's error messages. */
export function parametersOf(node: FunctionNode, source: SourceFile): Parameter[] {
  const parameters = node.params.filter((parameter) => parameter.type !== 'Identifier' || parameter.name !== 'this');
  return parameters.map((parameter, index) => {
    const bare = withoutDefault(parameter);
    const isWhole = bare.type.endsWith('Pattern') && node.type !== 'ArrowFunctionExpression';
    return {
      name: spell(parameter, true),
      type: source.typeOf((bare as Annotated).typeAnnotation),
      capture: isWhole ? `arguments[${index}]` : spell(parameter, false),
    };
  });
}

/** An arrow's destructured arguments are put together from their parts, which takes the names of the parts. */
export function hasUnnamedParts(node: FunctionNode): boolean {
  let found = false;
  for (const parameter of node.type === 'ArrowFunctionExpression' ? node.params : [])
    walk(parameter, {
      enter(part, parent) {
        found ||= part.type === 'Property' && parent?.type === 'ObjectPattern' && keyName(part) === undefined;
      },
    });
  return found;
}
