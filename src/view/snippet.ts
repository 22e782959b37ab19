import { wordPattern } from '../analysis/search/query.ts';
import { textOf } from '../json/stringify.ts';
import type { TraceEvent } from '../model/events.ts';
import { excerpt, labelOf } from './labels.ts';

/** In characters: what stands before a match, and how far into a label one is still in sight. */
const LEAD = 20;
const IN_SIGHT = 48;
const LENGTH = 240;

/** Shows where the words of a search are, in texts that are too long to show whole. */
export class Snippets {
  readonly pattern: RegExp;

  constructor(words: readonly string[]) {
    const longestFirst = words.toSorted((left, right) => right.length - left.length);
    this.pattern = new RegExp(longestFirst.map(wordPattern).join('|'), 'gi');
  }

  /** One line from just before the first match; undefined if there is none. */
  of(text: string): string | undefined {
    const index = text.search(this.pattern);
    if (index < 0) return undefined;
    if (index <= LEAD) return excerpt(text);
    return `…${excerpt(text.slice(index - LEAD, index).replace(/^\S*\s|^[\udc00-\udfff]/, '') + text.slice(index, index + LENGTH))}`;
  }

  /** An event's label or, where that does not show a match, the place that does. */
  labelOf(event: TraceEvent): string {
    const label = labelOf(event);
    const index = label.search(this.pattern);
    if (index >= 0 && index < IN_SIGHT) return label;
    const text =
      index >= 0 ? label : event.kind === 'tool_call' ? textOf(event.args) : 'text' in event ? event.text : '';
    return this.of(text) ?? label;
  }
}
