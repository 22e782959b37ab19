import { parseEmbeddedJson } from '../json/parse.ts';
import { stringifyJson } from '../json/stringify.ts';
import { isList, type JsonObject } from '../json/values.ts';
import { tracedValue, type TracedValue } from './traced-value.ts';

const CHILDREN_PER_PAGE = 50;
const MAX_CUTS = 20;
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
  /** Those that have been shown, in order. */
  readonly children: JsonNode[] = [];
  /** Its place among its parent's members. */
  index = 0;
  expanded = false;
  readonly traced: TracedValue | undefined;
  /** How it compares with its other self, where that is given and differs. */
  readonly difference: 'changed' | 'alone' | undefined;
  readonly #other: JsonNode | undefined;
  #keys: string[] | undefined;
  /** Round places at which a long gap is cut, so that a few steps lead to any member. */
  readonly #cuts: number[] = [];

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
    if (this.children.length > 0 || this.size === 0) return;
    this.#show(0, Math.min(this.size - 1, CHILDREN_PER_PAGE));
    this.#show(this.size - 1, this.size);
  }

  showMore({ from, to }: Gap): void {
    const end = Math.min(to, from + CHILDREN_PER_PAGE);
    this.#show(from, end);
    if (to - end <= 4 * CHILDREN_PER_PAGE) return;
    const step = 10 ** Math.max(2, Math.ceil(Math.log10((to - end) / MAX_CUTS)));
    for (let cut = step * Math.ceil((end + 1) / step); cut < to; cut += step) this.#cuts.push(cut);
    this.#cuts.sort((left, right) => left - right);
  }

  /** The children on show, and the gaps between them. */
  rows(): JsonRow[] {
    return this.children.flatMap((node, position): JsonRow[] => {
      const [from, to] = [(this.children[position - 1]?.index ?? -1) + 1, node.index];
      const starts = from < to ? [from, ...this.#cuts.filter((cut) => cut > from && cut < to)] : [];
      const gaps = starts.map((start, at) => ({
        from: start,
        to: starts[at + 1] ?? to,
        isOnly: this.#cuts.length === 0,
      }));
      return [...gaps.map((gap) => ({ node: this, gap })), { node }];
    });
  }

  #show(from: number, to: number): void {
    const position = this.children.findLastIndex(({ index }) => index < from) + 1 - from;
    for (let index = from; index < to; index++) {
      const key = this.traced?.keys?.[index] ?? this.#keys?.[index] ?? String(index);
      const member = (this.value as JsonObject)[this.#keys?.[index] ?? index];
      const other = this.#other && this.#other.#memberAt(key);
      const child = new JsonNode(key, member, this, this.traced && { other });
      this.children.splice(position + (child.index = index), 0, child);
    }
  }

  #memberAt(key: string): unknown {
    const members = Object(this.value) as JsonObject;
    const at = this.traced?.keys?.indexOf(key) ?? key;
    return Object.hasOwn(members, at) ? members[at] : undefined;
  }
}

/** Members that are not on show, from one up to, and without, another. */
export interface Gap {
  from: number;
  to: number;
  /** All that is left of the node. */
  isOnly: boolean;
}

/** A node, or the offer of more of a node's children. */
export interface JsonRow {
  node: JsonNode;
  gap?: Gap;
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
  const pending: JsonRow[] = [{ node: root }];
  for (let row = pending.pop(); row !== undefined; row = pending.pop()) {
    const { node, gap } = row;
    if (node !== root || gap) rows.push(row);
    if (!gap && node.expanded) for (const below of node.rows().reverse()) pending.push(below);
  }
  return rows;
}
