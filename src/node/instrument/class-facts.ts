import type { SurveyedClass } from './survey.ts';

/** An arrow that gives the expression with a given index. */
export function readerOf(parameters: string, expressions: readonly string[], firstIndex = 0): string {
  const choices = expressions.map((expression, index) =>
    index === expressions.length - 1 ? expression : `__tgIndex === ${index + firstIndex} ? ${expression} : `,
  );
  return `(${parameters}__tgIndex) => ${choices.join('')}`;
}

/** A `ClassFacts` as source text for the class's own body, from where alone its private fields can be read. */
export function classFacts({ node, name }: SurveyedClass, access: (field: string) => string): string {
  const privateFields = (isStatic: boolean): string[] =>
    node.body.body.flatMap((member) =>
      member.type === 'PropertyDefinition' && member.key.type === 'PrivateIdentifier' && member.static === isStatic
        ? `#${member.key.name}`
        : [],
    );
  const [fields, staticFields] = [privateFields(false), privateFields(true)];
  const reads = [...fields, ...staticFields].map((field) => `__tgTarget${access(field)}`);
  const hasAccessors = node.body.body.some(({ type }) => type === 'AccessorProperty') || undefined;
  const hasStatics =
    node.body.body.some((member) => member.type === 'PropertyDefinition' && member.static) || undefined;
  const reader = reads.length === 0 ? '' : `, read: ${readerOf('__tgTarget, ', reads)}`;
  return `${JSON.stringify({ name, fields, staticFields, hasAccessors, hasStatics }).slice(0, -1)}${reader}}`;
}
