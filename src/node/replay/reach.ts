// Whether a function can be called from outside, judged by its source alone.
import { keyName } from '../instrument/names.ts';
import { envOf, type SurveyedFunction } from '../instrument/survey.ts';

/** The name under which its class has it, for a method, an accessor or a constructor. */
export function memberName({ holder, owner }: SurveyedFunction): string | undefined {
  return owner !== undefined && holder?.type === 'MethodDefinition' ? keyName(holder) : undefined;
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
  if (uses.has('super') && memberName(surveyed) === undefined) return 'it uses super outside a named method';
  if (uses.has('arguments') && node.type === 'ArrowFunctionExpression')
    return 'it uses the arguments of the function around it';
  for (const { variable, isOnlyCalled } of free.values()) {
    const { name, kind, isTopLevel } = variable;
    if (!isTopLevel && (isOnlyCalled || kind === 'code' || kind === 'class'))
      return `it uses ${name}, code from the scope around it`;
    if (isOnlyCalled && kind === 'let') return `it calls ${name}, a variable that can hold any function`;
  }
  return undefined;
}
