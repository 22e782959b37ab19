import { readdirSync, readFileSync } from 'node:fs';
import { create, ts } from '@custom-elements-manifest/analyzer/index.js';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';
import type { ClassMember, CustomElementDeclaration, Package } from 'custom-elements-manifest';
import { fieldsOf } from './elements.ts';

const BASE_CLASSES = readdirSync('components/internal')
  .filter((name) => name.endsWith('-element.ts'))
  .sort()
  .map((name) => `components/internal/${name}`);

/** Each folder of `components` is an element, named by its tag. */
export function listTags(): string[] {
  return readdirSync('components', { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'internal')
    .map(({ name }) => name)
    .sort();
}

function isPublic({ name, privacy = 'public', static: isStatic }: ClassMember): boolean {
  return privacy === 'public' && !isStatic && !name.startsWith('#');
}

function tidy(declaration: CustomElementDeclaration): void {
  declaration.members = declaration.members?.filter(isPublic);
  // The analyzer lists whatever a class dispatches. An event is public only if a `@fires` comment describes it.
  declaration.events = declaration.events?.filter(({ description }) => description);
  // The analyzer gives an inherited attribute its first default and comment, even where a subclass changes them.
  for (const attribute of declaration.attributes ?? []) {
    const field = fieldsOf(declaration).find(({ name }) => name === attribute.fieldName);
    if (field !== undefined) Object.assign(attribute, { default: field.default, description: field.description });
  }
}

/** The analyzer passes over a superclass that it was not given, and so leaves out all that is inherited. */
function checkSuperclasses(classes: CustomElementDeclaration[]): void {
  const known = ['LitElement', ...classes.map(({ name }) => name)];
  for (const { name, superclass } of classes) {
    if (superclass !== undefined && !known.includes(superclass.name))
      throw new Error(`${name} extends ${superclass.name}, which must be in components/internal/*-element.ts.`);
  }
}

/** The manifest describes the package, where `components/a.ts` is `dist/components/a.js`. */
function published(key: string, value: unknown): unknown {
  if (typeof value !== 'string' || (key !== 'path' && key !== 'module')) return value;
  return value.replace(/^\/?components\/(.*)\.ts$/, 'dist/components/$1.js');
}

/** Reads the elements' classes and comments into a Custom Elements Manifest. */
export function analyze(): Package {
  const tags = listTags();
  const modules = [...BASE_CLASSES, ...tags.map((tag) => `components/${tag}/${tag}.ts`)].map((path) =>
    ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true),
  );
  const analyzed = create({ modules, plugins: litPlugin() });
  const manifest = JSON.parse(JSON.stringify(analyzed, published)) as Package;

  const classes = manifest.modules
    .flatMap(({ declarations = [] }) => declarations)
    .filter(({ kind }) => kind === 'class') as CustomElementDeclaration[];
  checkSuperclasses(classes);
  classes.forEach(tidy);
  for (const tag of tags) {
    const module = `dist/components/${tag}/${tag}.js`;
    const { declarations = [] } = manifest.modules.find(({ path }) => path === module) ?? {};
    const name = declarations.find((each) => (each as CustomElementDeclaration).tagName === tag)?.name;
    if (name === undefined) throw new Error(`No class in components/${tag}/${tag}.ts has the comment "@tag ${tag}".`);
    manifest.modules.push({
      kind: 'javascript-module',
      path: `dist/components/${tag}/index.js`,
      exports: [
        { kind: 'js', name, declaration: { name, module } },
        { kind: 'custom-element-definition', name: tag, declaration: { name, module } },
      ],
    });
  }
  return manifest;
}
