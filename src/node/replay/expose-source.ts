// Opens a module up for a replay: its variables can be set and its functions called, exported or not.
import MagicString from 'magic-string';
import type { Node, Program } from 'oxc-parser';
import { walk } from 'oxc-walker';
import { classFacts } from '../instrument/class-facts.ts';
import { isMethod } from '../instrument/names.ts';
import { envOf, survey, type Survey, type SurveyedFunction } from '../instrument/survey.ts';
import type { SourceFile } from '../instrument/syntax.ts';
import { HOST } from './exposed.ts';
import { closureOf, hasDecoratedParameter, memberName, objectVariableOf, whyUnreachable } from './reach.ts';

const { stringify } = JSON;
const API = `globalThis.${HOST}`;

const keyOf = (className: string, field: string): string => `${API}.privateKey(${stringify(className + field)})`;

function openClasses(source: SourceFile, { classes }: Survey, output: MagicString, file: string): void {
  const bodies: { name: string | undefined; privates: Set<string> }[] = [];
  walk(source.parsed.program, {
    enter(node, parent) {
      if (node.type === 'ClassBody') {
        const surveyed = classes.get(parent as Node);
        const keys = node.body.flatMap((member) =>
          'key' in member && member.key.type === 'PrivateIdentifier' ? member.key.name : [],
        );
        bodies.push({ name: surveyed?.name, privates: new Set(keys) });
        if (surveyed === undefined) return;
        const facts = classFacts(surveyed, (field) => `[${keyOf(surveyed.name, field)}]`);
        output.appendLeft(
          node.start + 1,
          ` static { ${API}.declareClass(${stringify(file)}, this, ${facts}, ${surveyed.isTopLevel}); }`,
        );
      }
      // The next member may now begin with a bracket.
      if (node.type === 'PropertyDefinition') output.appendRight(node.end, ';');
      if (node.type !== 'PrivateIdentifier') return;
      const owner = bodies.findLast(({ privates }) => privates.has(node.name))?.name;
      if (owner === undefined) return;
      const key = keyOf(owner, `#${node.name}`);
      const hasDot = parent?.type === 'MemberExpression' && !parent.optional;
      const start = hasDot ? source.text.lastIndexOf('.', node.start) : node.start;
      output.update(start, node.end, parent?.type === 'BinaryExpression' ? key : `[${key}]`);
    },
    leave(node) {
      if (node.type === 'ClassBody') bodies.pop();
    },
  });
}

/** Makes constants assignable, and returns the declarations whose names stand for one value for good. */
function openTopLevel({ body }: Program, output: MagicString): Set<Node> {
  const fixed = new Set<Node>();
  for (const statement of body) {
    const node = ('declaration' in statement ? statement.declaration : undefined) ?? statement;
    if (node.type === 'FunctionDeclaration') fixed.add(node);
    if (node.type !== 'VariableDeclaration' || node.kind !== 'const' || node.declare) continue;
    output.update(node.start, node.start + 'const'.length, 'let');
    for (const declarator of node.declarations) fixed.add(declarator);
  }
  return fixed;
}

function bindings(variables: Iterable<[name: string, isAssignable: boolean]>): string {
  const entries = [...variables].map(([name, isAssignable]) => {
    const setter = isAssignable ? `, set: (__tgValue) => { ${name} = __tgValue; }` : '';
    return `[${stringify(name)}]: { get: () => ${name}${setter} }`;
  });
  return `{ __proto__: null, ${entries.join(', ')} }`;
}

function routeTo(surveyed: SurveyedFunction, fixed: Set<Node>, output: MagicString): string {
  const { node, holder, owner, name } = surveyed;
  const member = memberName(surveyed);
  if (member !== undefined && holder?.type === 'MethodDefinition')
    return stringify({ class: owner?.name, member, kind: holder.kind, isStatic: holder.static });
  // What has no name at the top of the file is compiled a second time, inside a function that supplies its closure.
  const head = isMethod(holder) ? `${node.async ? 'async ' : ''}function${node.generator ? '*' : ''} ` : '';
  const isNamed = fixed.has(node)
    ? node.id !== null
    : holder?.type === 'VariableDeclarator' && holder.id.type === 'Identifier' && fixed.has(holder);
  const closure = closureOf(surveyed);
  const made = `[${isNamed ? name : head + output.slice(node.start, node.end)}, ${bindings(closure.map((variable) => [variable, true]))}]`;
  const facts = stringify({ closure, object: objectVariableOf(surveyed) }).slice(0, -1);
  return `${facts}, make(${closure.join(', ')}) { return ${made}; } }`;
}

export function exposeSource(source: SourceFile, file: string): MagicString {
  const output = new MagicString(source.text);
  const surveyed = survey(source);
  openClasses(source, surveyed, output, file);
  const fixed = openTopLevel(source.parsed.program, output);
  const variables = new Map<string, boolean>();
  const routes: string[] = [];
  for (const found of surveyed.functions.values()) {
    for (const { name, kind, isTopLevel } of envOf(found))
      if (isTopLevel) variables.set(name, kind === 'let' || kind === 'const');
    const object = objectVariableOf(found);
    if (object !== undefined && !variables.has(object)) variables.set(object, false);
    if (whyUnreachable(found) === undefined && !(hasDecoratedParameter(found) && memberName(found) === undefined))
      routes.push(`[${stringify(found.key)}]: ${routeTo(found, fixed, output)}`);
  }
  const functions = `{ __proto__: null,\n${routes.join(',\n')} }`;
  const module = `{ variables: ${bindings(variables)}, functions: ${functions} }`;
  // Called first, in case the module does not run to its end.
  output.prependLeft(source.afterPrologue(source.parsed.program.body, 0), ';__tgExpose();');
  return output.append(`\n;function __tgExpose() { ${API}.expose(${stringify(file)}, ${module}); }\n`);
}
