import { isDue } from './pace.ts';
import { SmallMap } from './small-map.ts';
import type { SpanNode } from './span-node.ts';
import type { Steps } from './steps.ts';
import type { Diagnostic } from './trace.ts';
import type { TraceBuilder } from './trace-builder.ts';

interface MissingParent<Node> {
  children: Node[];
  diagnostic?: Diagnostic;
}

/** Links the spans of one run, whatever the order in which they arrive. */
export class SpanTree<Node extends SpanNode> {
  readonly byId = new SmallMap<Node>();
  readonly #builder: TraceBuilder;
  #missing: Map<string, MissingParent<Node>> | undefined;
  #cycles: Diagnostic[] | undefined;
  /** Short cuts towards the top of the tree, which keep the search for cycles near linear. */
  #above: Map<Node, Node> | undefined;

  constructor(builder: TraceBuilder) {
    this.#builder = builder;
  }

  get lacksParents(): boolean {
    return this.#missing !== undefined && this.#missing.size > 0;
  }

  /** What it has reported and not withdrawn, if anything. */
  get diagnostics(): Diagnostic[] | undefined {
    if (this.#missing === undefined) return this.#cycles;
    return [...this.#missing.values()].flatMap(({ diagnostic }) => diagnostic ?? []).concat(this.#cycles ?? []);
  }

  /** In a live trace a parent is expected after its children, and is missing only once the input has ended. */
  reportMissing(): void {
    for (const [id, missing] of this.#missing ?? []) this.#report(id, missing);
  }

  /** Links new or changed spans to their parents and children. Returns the earlier spans that found their parent. */
  *link(changed: readonly Node[]): Steps<Node[]> {
    const adopted: Node[] = [];
    if (this.lacksParents)
      for (let index = 0; index < changed.length; index++) {
        const node = changed[index] as Node;
        const missing = this.#missing?.get(node.event.id);
        if (missing !== undefined) yield* this.#adoptChildren(node, missing, adopted);
        if (isDue()) yield;
      }
    for (let index = 0; index < changed.length; index++) {
      const node = changed[index] as Node;
      if (isDue()) yield;
      const { parentId, event } = node;
      if (parentId === undefined || node.parent !== undefined || event.missingParent !== undefined) continue;
      const parent = this.byId.get(parentId);
      if (parent === undefined) this.#awaitParent(node, parentId);
      else this.#attach(node, parent);
    }
    return adopted;
  }

  *#adoptChildren(parent: Node, missing: MissingParent<Node>, adopted: Node[]): Steps {
    this.#missing?.delete(parent.event.id);
    if (missing.diagnostic !== undefined) this.#builder.withdraw(missing.diagnostic);
    for (const child of missing.children) {
      child.event.missingParent = undefined;
      this.#attach(child, parent);
      adopted.push(child);
      if (isDue()) yield;
    }
  }

  #awaitParent(child: Node, id: string): void {
    child.event.missingParent = id;
    const missing = (this.#missing ??= new Map<string, MissingParent<Node>>()).get(id);
    if (missing !== undefined) return void missing.children.push(child);
    const awaited = { children: [child] };
    this.#missing.set(id, awaited);
    if (!this.#builder.isLive) this.#report(id, awaited);
  }

  #report(id: string, missing: MissingParent<Node>): void {
    missing.diagnostic ??= this.#diagnose(
      `Span ${id}, the parent of span ${missing.children[0]?.event.id}, is not in the trace.`,
    );
  }

  #diagnose(message: string): Diagnostic {
    const diagnostic = { message };
    this.#builder.diagnose(diagnostic);
    // A builder may list a copy, which names the file.
    const listed = this.#builder.trace.diagnostics.at(-1);
    return listed?.message.endsWith(message) ? listed : diagnostic;
  }

  #attach(child: Node, parent: Node): void {
    if (child === parent || (child.children !== undefined && this.#topOf(parent) === child)) {
      child.parentId = undefined;
      (this.#cycles ??= []).push(this.#diagnose(`Span ${child.event.id} is its own ancestor, and is shown as a root.`));
      return;
    }
    child.parent = parent;
    child.event.parent = parent.event.key;
    if (parent.children === undefined) parent.children = [child];
    else parent.children.push(child);
  }

  #topOf(start: Node): Node {
    let node = start;
    for (let next = node.parent; next !== undefined; next = node.parent) {
      next = this.#above?.get(node) ?? next;
      const further = this.#above?.get(next) ?? next.parent;
      if (further === undefined) return next;
      (this.#above ??= new Map<Node, Node>()).set(node, further);
      node = further;
    }
    return node;
  }
}
