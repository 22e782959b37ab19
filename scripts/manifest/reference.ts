import type { ClassMethod, CustomElementDeclaration, Package } from 'custom-elements-manifest';
import { format, resolveConfig } from 'prettier';
import { elementsOf, fieldsOf } from './elements.ts';

export const REFERENCE = 'docs/elements.md';

const MARKER = '<!-- What follows is written by `npm run generate`, from the comments on the classes. -->';
const SHARED = { TraceElement: 'Every element', ViewElement: 'Every element but `<trace-source>`' };

type Cell = string | undefined;

const code = (text: Cell): Cell => text && `\`${text}\``;

function table(titles: string[], rows: Cell[][]): string[] {
  if (rows.length === 0) return [];
  const filled = titles.map((_title, column) => rows.some((row) => row[column]));
  const line = (cells: Cell[]): string =>
    `| ${cells
      .filter((_cell, column) => filled[column])
      .map((cell = '') => cell.replace(/\s+/g, ' ').replaceAll('|', '\\|'))
      .join(' | ')} |`;
  return [[titles, titles.map(() => '---'), ...rows].map(line).join('\n')];
}

function signature({ name, parameters = [] }: ClassMethod): string {
  return `${name}(${parameters.map((each) => `${each.name}: ${each.type?.text ?? 'unknown'}`).join(', ')})`;
}

/** What a class adds or changes. The rest is listed once, with the class that it comes from. */
function tables(declaration: CustomElementDeclaration, shared: CustomElementDeclaration[]): string[] {
  const own = <Item extends { name: string; description?: string }>(
    itemsOf: (each: CustomElementDeclaration) => Item[] | undefined,
  ): Item[] => {
    const listed = shared.flatMap((base) => itemsOf(base) ?? []);
    return (itemsOf(declaration) ?? []).filter(
      (item) => !listed.some(({ name, description }) => name === item.name && description === item.description),
    );
  };
  const fields = own(fieldsOf).map((field) => [
    `${code(field.name)}${field.readonly ? ' (read-only)' : ''}`,
    code(field.attribute),
    code(field.type?.text.replace(' | undefined', '')),
    code(field.default),
    field.description,
  ]);
  const methods = own(({ members }) => members?.filter((member) => member.kind === 'method'));
  return [
    ...table(['Property', 'Attribute', 'Type', 'Default', 'Meaning'], fields),
    ...table(
      ['Method', 'Meaning'],
      methods.map((method) => [code(signature(method)), method.description]),
    ),
    ...table(
      ['Event', 'Type', 'Meaning'],
      own(({ events }) => events).map((event) => [code(event.name), code(event.type.text), event.description]),
    ),
    ...table(
      ['Slot', 'Meaning'],
      own(({ slots }) => slots).map((slot) => [code(slot.name) || '(default)', slot.description]),
    ),
    ...table(
      ['Part', 'Meaning'],
      own(({ cssParts }) => cssParts).map((part) => [code(part.name), part.description]),
    ),
    ...table(
      ['CSS property', 'Default', 'Meaning'],
      own(({ cssProperties }) => cssProperties).map((each) => [code(each.name), code(each.default), each.description]),
    ),
  ];
}

/** The page with its introduction as it is, and the rest written anew. */
export async function withReference(page: string, manifest: Package): Promise<string> {
  const end = page.indexOf(MARKER);
  if (end < 0) throw new Error(`${REFERENCE} has lost the line ${MARKER}`);
  const declarations = manifest.modules.flatMap((module) => module.declarations ?? []) as CustomElementDeclaration[];
  const shared = declarations.filter(({ name }) => name in SHARED);
  const blocks = [
    page.slice(0, end) + MARKER,
    ...shared.flatMap((base, index) => [
      `## ${SHARED[base.name as keyof typeof SHARED]}`,
      ...tables(base, shared.slice(0, index)),
    ]),
    ...elementsOf(manifest).flatMap((element) => [
      `## \`<${element.tagName}>\``,
      element.description ?? '',
      ...tables(element, shared),
    ]),
  ];
  return format(blocks.join('\n\n'), { ...(await resolveConfig(REFERENCE)), filepath: REFERENCE });
}
