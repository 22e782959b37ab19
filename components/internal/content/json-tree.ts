import { html, nothing, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { ChevronRight } from 'lucide';
import { isList } from '../../../src/json/values.ts';
import {
  openTree,
  visibleRows,
  type Gap,
  type JsonNode,
  type JsonRow,
  type Tracing,
} from '../../../src/view/json-tree.ts';
import { excerpt, preview } from '../../../src/view/labels.ts';
import { formatInteger, plural } from '../../../src/view/quantities.ts';
import { cssVars } from '../css-vars.ts';
import { icon } from '../icons.ts';
import { indexAfterKey } from '../keys.ts';
import { renderAnsi } from './ansi.ts';
import { readable } from './text-block.ts';

const FIRST_STRING_LENGTH = 1200;
const STRING_GROWTH = 8;
const INLINE_STRING_LENGTH = 60;
const MAX_INDENT = 12;
const PAGE = 15;
/** Without its quotes, such a string could be taken for another type, or not be seen at all. */
const NEEDS_QUOTES = /^(?:\s*|true|false|null|-?\d[\d.]*|\{\}|\[\])$/;

/** `alone` is the mark of what the other value lacks. */
type TreeTracing = Tracing & { alone?: string };

function offerOf({ from, to, isOnly }: Gap): string {
  return isOnly
    ? `Show more (${formatInteger(to - from)} left)`
    : `Show ${formatInteger(from)} to ${formatInteger(to - 1)}`;
}

let treesMade = 0;

class JsonTree extends AsyncDirective {
  readonly #id = `tree${treesMade++}`;
  readonly #strings = new WeakMap<JsonNode, { text: string; length: number }>();
  #value: unknown;
  #root: JsonNode | undefined;
  #rows: JsonRow[] = [];
  #label = '';
  #cursor = 0;
  #tracing: TreeTracing | undefined;

  render(value: unknown, label: string, tracing?: TreeTracing): TemplateResult {
    if (this.#root === undefined || value !== this.#value) {
      this.#root = openTree(value, tracing);
      this.#tracing = tracing;
      this.#cursor = 0;
    }
    this.#value = value;
    this.#label = label;
    this.#rows = visibleRows(this.#root);
    return html`<div
      class="tree code"
      role="tree"
      tabindex="0"
      aria-label=${label}
      aria-activedescendant="${this.#id}-${this.#cursor}"
      @keydown=${this.#onKeyDown}
    >
      ${this.#rows.map((row, index) => this.#renderRow(row, index))}
    </div>`;
  }

  #renderRow({ node, gap }: JsonRow, index: number): TemplateResult {
    const depth = node.depth + (gap ? 1 : 0);
    const opens = !gap && node.size > 0;
    const key = html`${opens ? icon(ChevronRight) : nothing}<span
        class=${isList(node.parent?.value) && !node.parent.traced?.keys ? 'muted' : 'key'}
        >${excerpt(node.key) || '""'}</span
      >`;
    return html`<div
      role="treeitem"
      id="${this.#id}-${index}"
      class=${index === this.#cursor ? 'node cursor' : 'node'}
      aria-level=${depth}
      aria-expanded=${opens ? node.expanded : nothing}
      ${cssVars({ depth: Math.min(depth, MAX_INDENT) })}
      @click=${(): void => this.#onClick(index)}
    >
      ${gap ? html`<span class="more">${offerOf(gap)}</span>` : html`${key}${this.#renderValue(node)}${this.#renderMarks(node)}`}
    </div>`;
  }

  #renderMarks({ traced, difference, expanded }: JsonNode): TemplateResult {
    // The members of an open value show their own changes.
    const mark = difference === 'alone' ? this.#tracing?.alone : !expanded && difference;
    return html`${traced?.cut ? html`<span class="muted">${formatInteger(traced.cut)} more not recorded</span>` : nothing}${mark ? html`<span class="difference">${mark}</span>` : nothing}`;
  }

  #renderValue(node: JsonNode): TemplateResult {
    const { value, size, expanded, isEmbedded, traced } = node;
    const type = traced?.type === undefined ? '' : `${excerpt(traced.type)} `;
    if (typeof value === 'string') {
      const { text, length } = this.#stringOf(node, value);
      const isBlock = text.length > INLINE_STRING_LENGTH || text.includes('\n');
      const more = html`<span class="more">… ${formatInteger(text.length - length)} more characters</span>`;
      return html`<span class=${isBlock ? 'text own-line' : 'text'}
        >${renderAnsi(text.slice(0, length))}${text.length > length ? more : nothing}</span
      >`;
    }
    const name = type && html`<span class="type">${type}</span>`;
    if (size === 0) return html`<span class="literal">${name}${excerpt(traced?.literal ?? preview(value, 1))}</span>`;
    const count = plural(size, isList(value) ? 'item' : 'key');
    return html`<span class="summary muted clip"
      >${name}${isEmbedded ? 'JSON in a string · ' : ''}${expanded || isList(value) ? count : preview(value, 1)}</span
    >`;
  }

  #stringOf(node: JsonNode, value: string): { text: string; length: number } {
    const shown = this.#strings.get(node) ?? {
      text: NEEDS_QUOTES.test(value) ? JSON.stringify(value) : readable(value),
      length: FIRST_STRING_LENGTH,
    };
    this.#strings.set(node, shown);
    return shown;
  }

  #onClick(index: number): void {
    // A drag that selects text ends in a click too.
    if (getSelection()?.type === 'Range') return;
    this.#cursor = index;
    this.#activate();
    this.#redraw();
  }

  #activate(): void {
    const row = this.#rows[this.#cursor];
    const shown = row && this.#strings.get(row.node);
    if (row?.gap) row.node.showMore(row.gap);
    else if (shown === undefined) row?.node.toggle();
    else if (shown.length < shown.text.length) shown.length *= STRING_GROWTH;
  }

  readonly #onKeyDown = (event: KeyboardEvent): void => {
    const row = this.#rows[this.#cursor];
    if (row === undefined || event.altKey || event.metaKey) return;
    const { node, gap } = row;
    const isOpen = !gap && node.size > 0 && node.expanded;
    const target = indexAfterKey(event, this.#cursor, this.#rows.length, PAGE);
    if (target !== undefined) this.#cursor = target;
    else if (event.key === 'Enter' || event.key === ' ' || event.key === (isOpen ? 'ArrowLeft' : 'ArrowRight'))
      this.#activate();
    else if (event.key === 'ArrowRight') this.#cursor++;
    else if (event.key === 'ArrowLeft') {
      const parent = this.#rows.findIndex((other) => other.node === (gap ? node : node.parent) && !other.gap);
      if (parent !== -1) this.#cursor = parent;
    } else return;
    event.preventDefault();
    this.#redraw();
    (event.currentTarget as Element).children[this.#cursor]?.scrollIntoView({ block: 'nearest' });
  };

  #redraw(): void {
    this.setValue(this.render(this.#value, this.#label));
  }
}

/** A collapsible tree of an object or array that is not empty. Its cost follows what is open, not the value's size. */
export const jsonTree = directive(JsonTree);
