import { readFileSync } from 'node:fs';
import {
  parseSync,
  type ArrowFunctionExpression,
  type Function as PlainFunction,
  type Node,
  type ParseResult,
  type Span,
} from 'oxc-parser';
import { walk } from 'oxc-walker';
import { TraceError } from '../../model/error.ts';

export type FunctionNode = ArrowFunctionExpression | PlainFunction;

const FUNCTIONS = ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'];
const TIMERS = ['setTimeout', 'setInterval', 'setImmediate'];
const MAX_TYPE_LENGTH = 120;

/** Overload signatures and abstract methods have types of their own, and are none. */
export function isFunction(node: Node): node is FunctionNode {
  return FUNCTIONS.includes(node.type);
}

export function isTimer(node: Node): boolean {
  return (
    node.type === 'CallExpression' &&
    !node.optional &&
    node.callee.type === 'Identifier' &&
    TIMERS.includes(node.callee.name)
  );
}

/** A parsed source file. */
export class SourceFile {
  readonly text: string;
  readonly parsed: ParseResult;
  readonly #lineStarts = [0];

  constructor(file: string, text: string) {
    this.text = text;
    for (const { index, 0: ending } of text.matchAll(/\r\n?|[\n\u2028\u2029]/g))
      this.#lineStarts.push(index + ending.length);
    const isJavaScript = /\.jsx?$/.test(file);
    const parse = (sourceType?: 'commonjs' | 'unambiguous'): ParseResult =>
      parseSync(file, text, { sourceType, ...(isJavaScript && { lang: 'jsx' }) });
    this.parsed = parse(/\.m[jt]s$/.test(file) ? undefined : 'unambiguous');
    const [error] = this.parsed.errors;
    if (error === undefined) return;
    // CommonJS may return from its top level.
    this.parsed = parse('commonjs');
    if (this.parsed.errors.length === 0) return;
    const { line, column } = this.positionOf(error.labels[0]?.start ?? 0);
    throw new TraceError(`${file}:${line}:${column}: ${error.message}`);
  }

  static read(file: string): SourceFile {
    return new SourceFile(file, readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
  }

  get hasTopLevelAwait(): boolean {
    let found = false;
    walk(this.parsed.program, {
      enter(node) {
        if (isFunction(node)) this.skip();
        found ||= node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await);
      },
    });
    return found;
  }

  /** Counted from 1. */
  positionOf(offset: number): { line: number; column: number } {
    let [low, high] = [0, this.#lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.#lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: offset - (this.#lineStarts[low] ?? 0) + 1 };
  }

  /** The type that an annotation spells, on one line. */
  typeOf(annotation: { typeAnnotation: Span } | null | undefined): string {
    if (!annotation) return 'unknown';
    const { start, end } = annotation.typeAnnotation;
    const type = this.text.slice(start, end).replace(/\s+/g, ' ');
    return type.length > MAX_TYPE_LENGTH ? `${type.slice(0, MAX_TYPE_LENGTH)}…` : type;
  }

  /** Where code may be added at the top of a program or a function's body: after `#!` and the directives. */
  afterPrologue(body: readonly Node[], start: number): number {
    const directive = body.findLast((node) => 'directive' in node && typeof node.directive === 'string');
    if (directive !== undefined) return directive.end;
    return start === 0 && this.text.startsWith('#!') ? (this.#lineStarts[1] ?? this.text.length) : start;
  }
}
