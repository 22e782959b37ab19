// Whether a function can be called from outside, judged by its source alone.
import { keyName } from '../instrument/names.ts';
import { hasUnnamedParts } from '../instrument/parameters.ts';
import { envOf, type SurveyedFunction } from '../instrument/survey.ts';

export function hasDecoratedParameter({ node }: SurveyedFunction): boolean {
  return node.params.some((parameter) => 'decorators' in parameter && parameter.decorators?.length);
}

/** The name under which its class has it, for a method, an accessor or a constructor. */
export function memberName(surveyed: SurveyedFunction): string | undefined {
  const { holder, owner } = surveyed;
  if (owner === undefined || holder?.type !== 'MethodDefinition') return undefined;
  // A standard decorator may replace it before the class is seen. Only the older kind, which acts later, goes on parameters.
  return holder.decorators.length > 0 && !hasDecoratedParameter(surveyed) ? undefined : keyName(holder);
}

export function closureOf(surveyed: SurveyedFunction): string[] {
  return envOf(surveyed).flatMap(({ name, isTopLevel }) => (isTopLevel ? [] : name));
}

/** The variable that holds the object literal of which it is a method. */
export function objectVariableOf({ objectHolder, parent }: SurveyedFunction): string | undefined {
  const isNamed = parent === undefined && objectHolder?.type === 'VariableDeclarator';
  return isNamed && objectHolder.id.type === 'Identifier' ? objectHolder.id.name : undefined;
}

export function whyUnreachable(surveyed: SurveyedFunction): string | undefined {
  const { node, owner, uses, free, obstacle } = surveyed;
  if (obstacle !== undefined) return obstacle;
  if (owner?.isTopLevel === false) return 'its class is declared inside a function';
  if (uses.has('super') && memberName(surveyed) === undefined)
    return 'it uses super outside a named, undecorated method';
  if (uses.has('arguments') && node.type === 'ArrowFunctionExpression')
    return 'it uses the arguments of the function around it';
  if (hasUnnamedParts(node)) return 'it takes a parameter apart by a computed key';
  for (const { variable, isOnlyCalled } of free.values()) {
    const { name, kind, isTopLevel } = variable;
    if (!isTopLevel && (isOnlyCalled || kind === 'code' || kind === 'class'))
      return `it uses ${name}, code from the scope around it`;
    if (isOnlyCalled && kind === 'let') return `it calls ${name}, a variable that can hold any function`;
  }
  return undefined;
}
