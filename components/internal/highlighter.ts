/** The theme styles the highlight of this name. */
const NAME = 'traceglass-match';
const MAX_RANGES = 2000;
/** An element's own wording, which a search does not go through. */
const CHROME = '.toolbar, .tabs, .footer, .state, .head[aria-hidden], .caption, .spoken, .header, .bar, style';

/** Highlights words in what an element has drawn. It changes no node, so text stays text and rows stay as they are. */
export class Highlighter {
  readonly #root: Node;
  /** Rows come and go as a list scrolls, with no update of the element. */
  readonly #observer = new MutationObserver(() => this.#paint());
  #pattern: RegExp | undefined;
  #ranges: StaticRange[] = [];

  constructor(root: Node) {
    this.#root = root;
  }

  show(pattern: RegExp | undefined): void {
    if (pattern?.source === this.#pattern?.source || !('highlights' in CSS)) return;
    this.#pattern = pattern;
    if (pattern === undefined) this.#observer.disconnect();
    else this.#observer.observe(this.#root, { childList: true, characterData: true, subtree: true });
    this.#paint();
  }

  #paint(): void {
    const highlight = CSS.highlights.get(NAME) ?? new Highlight();
    for (const range of this.#ranges) highlight.delete(range);
    this.#ranges = this.#pattern === undefined ? [] : this.#find(this.#pattern);
    for (const range of this.#ranges) highlight.add(range);
    if (highlight.size > 0) CSS.highlights.set(NAME, highlight);
    else CSS.highlights.delete(NAME);
  }

  #find(pattern: RegExp): StaticRange[] {
    const ranges: StaticRange[] = [];
    const texts = document.createTreeWalker(this.#root, NodeFilter.SHOW_TEXT);
    for (let node = texts.nextNode(); node !== null; node = texts.nextNode()) {
      for (const { index, 0: word } of (node as Text).data.matchAll(pattern)) {
        if (ranges.length === MAX_RANGES) return ranges;
        if (node.parentElement?.closest(CHROME)) break;
        ranges.push(
          new StaticRange({
            startContainer: node,
            startOffset: index,
            endContainer: node,
            endOffset: index + word.length,
          }),
        );
      }
    }
    return ranges;
  }
}
