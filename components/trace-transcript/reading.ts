import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { parseEmbeddedJson } from '../../src/json/parse.ts';
import { textOf } from '../../src/json/stringify.ts';
import { clipped } from '../../src/view/clip.ts';
import type { DiffLine } from '../../src/view/edits.ts';
import { plainText } from '../../src/view/plain-text.ts';
import { plural } from '../../src/view/quantities.ts';
import { renderAnsi } from '../internal/content/ansi.ts';
import { renderDiff } from '../internal/content/diff.ts';
import { highlight, prose, renderMarkdown } from '../internal/content/prose.ts';
import { readable } from '../internal/content/text-block.ts';
import type { Lens } from '../internal/lens.ts';

const CODE_LINES = 8;
const DIFF_LINES = 16;
const PROSE_LINES = 60;
/** Each "Show more" shows this many times as much. */
const GROWTH = 25;
/** Longer text is shown as it is: the lexer is not linear on everything. */
const MAX_MARKDOWN = 30_000;
const SHORT_JSON = 70;
const MAX_INDENTED_JSON = 200_000;
const WORTH_KEEPING = 5000;

/** Draws texts for a transcript, and remembers how far each has been opened, since rows come and go as it scrolls. */
export class Reading {
  /** Show text as it was written, not as Markdown. */
  exact = false;
  readonly #host: ReactiveControllerHost;
  readonly #openings = new Map<string, number>();
  readonly #readable = new Map<string, { source: unknown; text: string; isJson: boolean }>();
  #subject: unknown;
  #lens: Lens | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  update(subject: unknown, exact: boolean, lens: Lens): void {
    if (subject !== this.#subject) for (const remembered of [this.#openings, this.#readable]) remembered.clear();
    if (exact !== this.exact) this.#readable.clear();
    this.#subject = subject;
    this.exact = exact;
    this.#lens = lens;
    void prose.load(this.#host);
  }

  isOpen(id: string): boolean {
    return this.#openings.has(id);
  }

  /** Opens or closes several things together. */
  toggle(...ids: string[]): void {
    const closes = ids.some((id) => this.isOpen(id));
    for (const id of ids) {
      if (closes) this.#openings.delete(id);
      else this.#openings.set(id, 1);
    }
    this.#host.requestUpdate();
  }

  words(id: string, source: string, isMarkdown: boolean): TemplateResult {
    const { text, isJson } = this.#textOf(id, source);
    // Markdown would take the stars, underscores and backslashes out of structured output.
    if (isJson || /^\s*(?:\{\s*"|\[\s*[{"])/.test(text.slice(0, 200))) return this.#code(id, text, 'json', PROSE_LINES);
    const { shown, left } = clipped(text, this.#lines(id, PROSE_LINES));
    const markdown = isMarkdown && !this.exact && shown.length <= MAX_MARKDOWN && prose.module !== undefined;
    const body = guard([shown, markdown], () =>
      markdown
        ? html`<div class="markdown">${renderMarkdown(plainText(shown))}</div>`
        : html`<div class="text">${renderAnsi(shown)}</div>`,
    );
    return html`${body}${this.#hiddenMatch(text, shown)}${this.#more(id, left)}`;
  }

  /** Terminal output, or data, which is indented unless the exact text is wanted. */
  value(id: string, value: unknown): TemplateResult {
    const { text, isJson } = this.#textOf(id, value);
    return this.#code(id, text, isJson ? 'json' : '', CODE_LINES);
  }

  code(id: string, source: string, language: string): TemplateResult {
    return this.#code(id, this.#textOf(id, source).text, language, CODE_LINES);
  }

  diff(id: string, lines: readonly DiffLine[]): TemplateResult {
    const count = this.#lines(id, DIFF_LINES);
    return html`${renderDiff(lines.slice(0, count))}${this.#more(id, lines.length > count ? plural(lines.length - count, 'more line') : '')}`;
  }

  #lines(id: string, first: number): number {
    return first * GROWTH ** (this.#openings.get(id) ?? 0);
  }

  #code(id: string, text: string, language: string, lines: number): TemplateResult {
    const { shown, left } = clipped(text, this.#lines(id, lines));
    const body = guard([shown, prose.module], () =>
      language ? highlight(plainText(shown), language) : renderAnsi(shown),
    );
    return html`<div class="text code">${body}</div>
      ${this.#hiddenMatch(text, shown)}${this.#more(id, left)}`;
  }

  /** This reads the whole value, so for a long one it is done once. */
  #textOf(id: string, source: unknown): { text: string; isJson: boolean } {
    const known = this.#readable.get(id);
    if (known !== undefined && known.source === source) return known;
    const indents =
      typeof source === 'string' && !this.exact && source.length > SHORT_JSON && source.length < MAX_INDENTED_JSON;
    const data = (indents ? parseEmbeddedJson(source) : undefined) ?? source;
    const found = { source, text: readable(textOf(data, 2)), isJson: typeof data !== 'string' };
    if (found.text.length > WORTH_KEEPING) this.#readable.set(id, found);
    return found;
  }

  /** Says why a clipped text is among the matches. */
  #hiddenMatch(text: string, shown: string): unknown {
    const lens = this.#lens;
    const snippet = lens?.snippetOf(shown) === undefined ? lens?.snippetOf(text) : undefined;
    return snippet === undefined ? nothing : html`<div class="clip code muted">${snippet}</div>`;
  }

  /** One button stays in place throughout, so that focus is not lost when the text has all been shown. */
  #more(id: string, left: string): unknown {
    if (left === '' && !this.isOpen(id)) return nothing;
    const onClick = (): void => {
      if (left === '') return this.toggle(id);
      this.#openings.set(id, (this.#openings.get(id) ?? 0) + 1);
      this.#host.requestUpdate();
    };
    return html`<button class="more" @click=${onClick}>${left === '' ? 'Show less' : `Show ${left}`}</button>`;
  }
}
