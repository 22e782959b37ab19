// Finds a file's functions and classes, and what each function takes from outside itself.
import type { Class, Node } from 'oxc-parser';
import { isReferenceIdentifier, ScopeTracker, walk } from 'oxc-walker';
import { isMethod, namingOf, type Naming } from './names.ts';
import { isFunction, isTimer, type FunctionNode, type SourceFile } from './syntax.ts';
import { effectOfGlobal, variableOf, type Variable } from './variables.ts';

export interface SurveyedClass extends Naming {
  node: Class;
  isTopLevel: boolean;
}

export interface SurveyedFunction extends Naming {
  node: FunctionNode;
  /** The `fnId` after its path. */
  id: string;
  /** Names it in a way that survives edits elsewhere in the file: `makeCounter/next`. */
  key: string;
  owner: SurveyedClass | undefined;
  parent: SurveyedFunction | undefined;
  /** For a method of an object literal, what holds that object. */
  objectHolder: Node | undefined;
  /** Its own and those of the functions inside it. Those that are only called are not part of its state. */
  free: Map<string, { variable: Variable; isOnlyCalled: boolean }>;
  uses: Set<'this' | 'arguments' | 'super'>;
  effects: Set<string>;
  hasTimer?: boolean;
  /** Why it is left as it is. */
  obstacle?: string;
}

export interface Survey {
  functions: Map<Node, SurveyedFunction>;
  classes: Map<Node, SurveyedClass>;
}

const IGNORE = /^\s*traceglass-ignore\b/;
const TYPE_KEYS: unknown[] = [
  'typeAnnotation',
  'returnType',
  'typeParameters',
  'typeArguments',
  'superTypeArguments',
  'implements',
];
const TYPE_NODES = [
  'TSInterfaceDeclaration',
  'TSTypeAliasDeclaration',
  'TSDeclareFunction',
  'TSEmptyBodyFunctionExpression',
];
const JSX_TAGS = ['JSXOpeningElement', 'JSXClosingElement'];
const FIELDS = ['PropertyDefinition', 'AccessorProperty'];

class Surveyor implements Survey {
  readonly functions = new Map<Node, SurveyedFunction>();
  readonly classes = new Map<Node, SurveyedClass>();
  readonly #source: SourceFile;
  readonly #scopes = new ScopeTracker({ preserveExitedScopes: true });
  readonly #classNames = new Set<Node>();
  readonly #ancestors: Node[] = [];
  readonly #keyCounts = new Map<string, number>();
  readonly #ignoredStarts = new Set<number>();
  #current: SurveyedFunction | undefined;
  #openType: Node | undefined;
  #openIgnored: Node | undefined;

  constructor(source: SourceFile) {
    this.#source = source;
    const { program, comments } = source.parsed;
    const nextToken = /\S|$/g;
    for (const { end } of comments.filter(({ value }) => IGNORE.test(value))) {
      nextToken.lastIndex = end;
      this.#ignoredStarts.add(nextToken.exec(source.text)?.index ?? end);
    }
    // Declarations are hoisted, so all must be known before the first use is looked up.
    walk(program, {
      scopeTracker: this.#scopes,
      enter: (node) => {
        if (node.type === 'ClassDeclaration' && node.id && !node.declare) this.#classNames.add(node.id);
      },
    });
    this.#scopes.freeze();
    walk(program, {
      scopeTracker: this.#scopes,
      enter: (node, parent, { key }) => {
        if (TYPE_KEYS.includes(key) || TYPE_NODES.includes(node.type)) this.#openType ??= node;
        if (parent !== null && this.#ignoredStarts.has(node.start)) this.#openIgnored ??= node;
        if (parent !== null && this.#openType === undefined) this.#enter(node, parent);
        this.#ancestors.push(node);
      },
      leave: (node) => {
        this.#ancestors.pop();
        if (node === this.#openType) this.#openType = undefined;
        if (node === this.#openIgnored) this.#openIgnored = undefined;
        if (node === this.#current?.node) this.#current = this.#current.parent;
      },
    });
  }

  #enter(node: Node, parent: Node): void {
    if (isFunction(node)) this.#addFunction(node);
    else if (node.type === 'ClassDeclaration' || node.type === 'ClassExpression') this.#addClass(node);
    else if (isTimer(node) && this.#current) this.#current.hasTimer = true;
    else if (node.type === 'ThisExpression') this.#use(node, 'this');
    else if (node.type === 'Super') this.#use(node, 'this', 'super');
    else if ((node.type === 'Identifier' || node.type === 'JSXIdentifier') && isReferenceIdentifier(node, parent))
      this.#refer(node, node.name, parent);
  }

  #addClass(node: Class): void {
    if (node.declare || this.#openIgnored !== undefined) return;
    const naming = namingOf(node, this.#ancestors, this.#source.text);
    this.classes.set(node, { ...naming, node, isTopLevel: this.#current === undefined });
  }

  #addFunction(node: FunctionNode): void {
    const ancestors = this.#ancestors;
    const naming = namingOf(node, ancestors, this.#source.text);
    const { holder, name, label, start } = naming;
    // A member sits in a class's body, and a property in an object literal.
    const at = ancestors.lastIndexOf(holder as Node);
    const owner = ancestors[at - 1]?.type === 'ClassBody' ? this.classes.get(ancestors[at - 2] as Node) : undefined;
    const { line, column } = this.#source.positionOf(start);
    const parent = this.#current;
    const isStatic = holder !== undefined && 'static' in holder && holder.static;
    const key = `${parent ? `${parent.key}/` : ''}${isStatic ? 'static ' : ''}${owner ? `${owner.name}.` : ''}${label}`;
    const count = (this.#keyCounts.get(key) ?? 0) + 1;
    this.#keyCounts.set(key, count);
    this.#current = {
      ...naming,
      node,
      id: `${owner?.name ?? '-'}#${name}#L${line}C${column}`,
      key: count === 1 ? key : `${key} (${count})`,
      owner,
      parent,
      objectHolder: holder?.type === 'Property' ? ancestors[at - 2] : undefined,
      free: new Map(),
      uses: new Set(isMethod(holder) && owner !== undefined && !isStatic ? ['this'] : []),
      effects: new Set(),
      obstacle: this.#openIgnored === undefined ? undefined : 'it is marked traceglass-ignore',
    };
    this.functions.set(node, this.#current);
  }

  /** Arrows pass these on, up to the nearest other function, field or static block. */
  #use(node: Node, ...words: ('this' | 'arguments' | 'super')[]): void {
    for (const ancestor of this.#ancestors.toReversed()) {
      const isInField = FIELDS.includes(ancestor.type) && 'key' in ancestor && node.start >= ancestor.key.end;
      if (isInField || ancestor.type === 'StaticBlock') return;
      if (!isFunction(ancestor)) continue;
      for (const word of words) this.functions.get(ancestor)?.uses.add(word);
      if (ancestor.type !== 'ArrowFunctionExpression') return;
    }
  }

  #refer(node: Node, name: string, parent: Node): void {
    if (this.#current === undefined) return;
    if (name === 'arguments') return this.#use(node, 'arguments');
    const declaration = this.#scopes.getDeclaration(name);
    // A global may be a getter, so it is never read.
    const variable = declaration && variableOf(name, declaration, this.#source, this.#classNames);
    const effect = variable ? variable.effect : effectOfGlobal(name, parent);
    if (effect !== undefined) this.#current.effects.add(effect);
    if (!declaration || !variable) return;
    const isCalled =
      JSX_TAGS.includes(parent.type) ||
      ('callee' in parent && parent.callee === node) ||
      ('tag' in parent && parent.tag === node);
    for (let user: SurveyedFunction | undefined = this.#current; user !== undefined; user = user.parent) {
      if (declaration.start >= user.node.start && declaration.end <= user.node.end) return;
      const known = user.free.get(name);
      user.free.set(name, { variable, isOnlyCalled: isCalled && (known?.isOnlyCalled ?? true) });
    }
  }
}

export function survey(source: SourceFile): Survey {
  return new Surveyor(source);
}

/** The free variables that are recorded. */
export function envOf({ free }: SurveyedFunction): Variable[] {
  return [...free.values()].flatMap(({ variable, isOnlyCalled }) =>
    isOnlyCalled || variable.kind === 'code' ? [] : variable,
  );
}

export function isConstructor({ holder }: SurveyedFunction): boolean {
  return holder?.type === 'MethodDefinition' && holder.kind === 'constructor';
}
