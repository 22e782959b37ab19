import { parseEmbeddedJson } from '../json/parse.ts';
import { stringifyJson } from '../json/stringify.ts';
import { isList, type JsonObject } from '../json/values.ts';
import { tracedValue, type TracedValue } from './traced-value.ts';

const CHILDREN_PER_PAGE = 50;
/** Rows that open unasked, which bounds the first render of any value. */
const OPENING_ROWS = 60;

/** For the values of a function trace. `other` is the same value at another time, to mark what differs from it. */
export interface Tracing {
  other?: unknown;
}

/** A value in a collapsible tree. Its children exist only once they are shown. */
export class JsonNode {
  readonly key: string;
  readonly value: unknown;
  readonly parent: JsonNode | undefined;
  readonly depth: number;
  /** The value is the JSON that a string held. */
  readonly isEmbedded: boolean;
  readonly children: JsonNode[] = [];
  expanded = false;
  readonly traced: TracedValue | undefined;
  /** How it compares with its other self, where that is given and differs. */
  readonly difference: 'changed' | 'alone' | undefined;
  readonly #other: JsonNode | undefined;
  #keys: string[] | undefined;

  constructor(key: string, stored: unknown, parent?: JsonNode, tracing?: Tracing) {
    this.traced = tracing && tracedValue(stored);
    const value = this.traced ? this.traced.value : stored;
    const other = tracing?.other;
    if (parent !== undefined && parent.#other !== undefined && other === undefined) this.difference = 'alone';
    else if (other !== undefined && stringifyJson(other) !== stringifyJson(stored)) {
      this.difference = 'changed';
      this.#other = new JsonNode(key, other, undefined, {});
    }
    const embedded = typeof value === 'string' ? parseEmbeddedJson(value) : undefined;
    this.key = key;
    this.value = embedded ?? value;
    this.isEmbedded = embedded !== undefined;
    this.parent = parent;
    this.depth = parent === undefined ? 0 : parent.depth + 1;
  }

  get size(): number {
    const { value } = this;
    if (isList(value)) return value.length;
    if (typeof value !== 'object' || value === null) return 0;
    return (this.#keys ??= Object.keys(value).filter((key) => (value as JsonObject)[key] !== undefined)).length;
  }

  toggle(): void {
    this.expanded = !this.expanded;
    if (this.children.length === 0) this.showMore();
  }

  showMore(): void {
    const end = Math.min(this.size, this.children.length + CHILDREN_PER_PAGE);
    for (let index = this.children.length; index < end; index++) {
      const key = this.traced?.keys?.[index] ?? this.#keys?.[index] ?? String(index);
      const member = (this.value as JsonObject)[this.#keys?.[index] ?? index];
      const other = this.#other && this.#other.#memberAt(key);
      this.children.push(new JsonNode(key, member, this, this.traced && { other }));
    }
  }

  #memberAt(key: string): unknown {
    const members = Object(this.value) as JsonObject;
    const at = this.traced?.keys?.indexOf(key) ?? key;
    return Object.hasOwn(members, at) ? members[at] : undefined;
  }
}

/** A node, or the offer of more of a node's children. */
export interface JsonRow {
  node: JsonNode;
  isMore: boolean;
}

/** A tree opened level by level, as far as stays short. */
export function openTree(value: unknown, tracing?: Tracing): JsonNode {
  const root = new JsonNode('', value, undefined, tracing);
  const queue = [root];
  let rows = 0;
  for (const node of queue) {
    if (node.size === 0 || (node !== root && rows + node.size > OPENING_ROWS)) continue;
    node.toggle();
    rows += node.children.length;
    queue.push(...node.children);
  }
  return root;
}

/** The rows on show. The root has none of its own. */
export function visibleRows(root: JsonNode): JsonRow[] {
  const rows: JsonRow[] = [];
  const pending: JsonRow[] = [{ node: root, isMore: false }];
  for (let row = pending.pop(); row !== undefined; row = pending.pop()) {
    const { node, isMore } = row;
    if (node !== root || isMore) rows.push(row);
    if (isMore || !node.expanded) continue;
    if (node.children.length < node.size) pending.push({ node, isMore: true });
    for (const child of node.children.toReversed()) pending.push({ node: child, isMore: false });
  }
  return rows;
}
