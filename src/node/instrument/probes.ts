// Adds the calls to the runtime. It only inserts, and never a line break, so every line keeps its number.
import type MagicString from 'magic-string';
import type { ForOfStatement, Node } from 'oxc-parser';
import { walk } from 'oxc-walker';
import type { SiteFacts } from '../runtime/site.ts';
import { classFacts, readerOf } from './class-facts.ts';
import { obstacleIn } from './obstacles.ts';
import { parametersOf } from './parameters.ts';
import { envOf, isConstructor, type Survey, type SurveyedFunction } from './survey.ts';
import { isFunction, isTimer, type SourceFile } from './syntax.ts';

/** A hoisted function, since an import cycle can call into a file before its first line has run. */
export const MODULE = '__tgModule';
const CALL = '__tgCall';
const WAKE = `${CALL}.wake();`;
const FINISH = `} catch (__tgError) { throw ${CALL}.throws(__tgError); } finally { ${CALL}.exit(); }`;
const NEEDS_SEMICOLON = ['ExpressionStatement', 'ReturnStatement', 'ThrowStatement', 'VariableDeclaration'];

export class ProbeWriter {
  readonly sites: SiteFacts[] = [];
  /** The functions that were left as they are, each with the reason. */
  readonly untraced: string[] = [];
  readonly #source: SourceFile;
  readonly #survey: Survey;
  readonly #output: MagicString;
  /** The functions around the node, with nothing for one that is not traced. */
  readonly #open: (SurveyedFunction | undefined)[] = [];
  /** Text goes in in the order of the walk, so that pairs which meet at one position nest properly. */
  readonly #around = new Map<Node, { before: string; after: string }>();
  readonly #closings = new Map<Node, string>();

  constructor(source: SourceFile, survey: Survey, output: MagicString) {
    this.#source = source;
    this.#survey = survey;
    this.#output = output;
    walk(source.parsed.program, {
      enter: (node, parent) => {
        this.#plan(node, parent);
        this.#insert(node.start, this.#around.get(node)?.before);
        if (parent !== null) this.#openBody(node, parent);
      },
      leave: (node) => {
        this.#insert(node.end - 1, this.#closings.get(node));
        this.#insert(node.end, this.#around.get(node)?.after);
        if (isFunction(node)) this.#open.pop();
      },
    });
  }

  #insert(position: number, text: string | undefined): void {
    if (text) this.#output.appendLeft(position, text);
  }

  /** A later wrapping goes inside an earlier one. */
  #wrap(node: Node, before: string, after: string): void {
    const outer = this.#around.get(node) ?? { before: '', after: '' };
    this.#around.set(node, { before: outer.before + before, after: after + outer.after });
  }

  /** The inner brackets keep `a, b` one argument. */
  #pass(node: Node, method: string): void {
    this.#wrap(node, ` ${CALL}.${method}((`, '))');
  }

  #plan(node: Node, parent: Node | null): void {
    if (isFunction(node)) return this.#planFunction(this.#survey.functions.get(node));
    const traced = this.#open.at(-1);
    if (traced === undefined) return;
    const { async, generator } = traced.node;
    if (node.type === 'ReturnStatement') {
      if (node.argument === null) this.#wrap(node, `{ ${CALL}.returns(); `, ' }');
      else {
        // An async generator awaits what it returns.
        if (async && generator) this.#pass(node.argument, 'pause');
        this.#pass(node.argument, 'returns');
      }
    }
    // The probe is declared in the body, where a parameter's default cannot see it.
    if (isTimer(node) && node.start >= (traced.node.body?.start ?? 0)) this.#pass(node, 'schedules');
    if (async || generator) this.#planSuspension(node, parent);
    // What now ends in a bracket could otherwise run on into the next line.
    const isInLoopHead = parent !== null && parent.type.startsWith('For') && 'body' in parent && parent.body !== node;
    if (NEEDS_SEMICOLON.includes(node.type) && !isInLoopHead && this.#source.text[node.end - 1] !== ';')
      this.#wrap(node, '', ';');
  }

  #planSuspension(node: Node, parent: Node | null): void {
    if (node.type === 'AwaitExpression') {
      this.#pass(node, 'resume');
      this.#pass(node.argument, 'pause');
    } else if (node.type === 'YieldExpression') {
      this.#pass(node, 'resume');
      if (node.argument === null) this.#wrap(node, '', ` ${CALL}.yields()`);
      else this.#pass(node.argument, node.delegate ? 'delegates' : 'yields');
    } else if (node.type === 'TryStatement') {
      for (const block of [node.handler?.body, node.finalizer]) if (block) this.#wrap(block, `{ ${WAKE} `, ' }');
    } else if (node.type === 'BlockStatement') {
      const disposed = node.body.filter(
        (child) => child.type === 'VariableDeclaration' && child.kind === 'await using',
      );
      for (const child of disposed) this.#wrap(child, '', ` using __tgPause${child.start} = ${CALL}.pauseOnDispose();`);
      if (disposed.length > 0 && parent !== null && !isFunction(parent))
        this.#wrap(node, '{ try ', ` finally { ${WAKE} } }`);
    } else if (parent?.type !== 'LabeledStatement') {
      // A label has to stay next to its loop.
      let loop: Node = node;
      while (loop.type === 'LabeledStatement') loop = loop.body;
      if (loop.type === 'ForOfStatement' && loop.await) this.#planForAwait(node, loop);
    }
  }

  #planForAwait(labelled: Node, loop: ForOfStatement): void {
    this.#wrap(labelled, 'try { ', ` } finally { ${WAKE} }`);
    this.#pass(loop.right, 'iterates');
    this.#wrap(loop.body, `{ ${WAKE} `, ' }');
  }

  #planFunction(surveyed: SurveyedFunction | undefined): void {
    const obstacle = surveyed && obstacleIn(surveyed);
    if (obstacle !== undefined) this.untraced.push(`${surveyed?.label}: ${obstacle}`);
    this.#open.push(obstacle === undefined ? surveyed : undefined);
    const body = surveyed?.node.body;
    if (surveyed === undefined || obstacle !== undefined || !body || body.type === 'BlockStatement') return;
    this.#wrap(body, `{ ${this.#entry(surveyed)} try { return`, `; ${FINISH} }`);
    this.#pass(body, 'returns');
  }

  #openBody(node: Node, parent: Node): void {
    const surveyedClass = node.type === 'ClassBody' ? this.#survey.classes.get(parent) : undefined;
    if (surveyedClass !== undefined) {
      const facts = classFacts(surveyedClass, (field) => `.${field}`);
      this.#insert(node.start + 1, ` static { ${MODULE}().declareClass(this, ${facts}); }`);
    }
    const traced = this.#open.at(-1);
    if (node.type !== 'BlockStatement' || traced?.node !== parent) return;
    const start = this.#source.afterPrologue(node.body, node.start + 1);
    this.#insert(start, `; ${this.#entry(traced)} try {`);
    this.#closings.set(node, `; ${CALL}.returns(); ${FINISH} `);
  }

  #entry(traced: SurveyedFunction): string {
    const { node, id, name, label, owner, uses } = traced;
    const parameters = parametersOf(node, this.#source);
    const env = envOf(traced);
    const hasThis = uses.has('this');
    const index = this.sites.length;
    this.sites.push({
      id,
      name: label === name ? undefined : label,
      params: parameters.map((parameter) => parameter.name),
      argsTypes: parameters.map(({ type }) => type),
      returnType: isConstructor(traced) ? (owner?.name ?? 'unknown') : this.#source.typeOf(node.returnType),
      env: env.map((variable) => variable.name),
      envTypes: env.map(({ type }) => type),
      thisType: hasThis ? (owner?.name ?? 'unknown') : undefined,
      isConstructor: isConstructor(traced) || undefined,
      isAsync: node.async || undefined,
      isGenerator: node.generator || undefined,
    });
    const takesAll = uses.has('arguments') && node.type !== 'ArrowFunctionExpression';
    const args = takesAll ? 'arguments' : `[${parameters.map(({ capture }) => capture).join(', ')}]`;
    const reads = [...(hasThis ? ['this'] : []), ...env.map((variable) => variable.name)];
    const reader = reads.length === 0 ? '' : `, ${readerOf('', reads, hasThis ? -1 : 0)}`;
    return `const ${CALL} = ${MODULE}().enter(${index}, ${args}${reader});`;
  }
}
