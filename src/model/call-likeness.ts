import { textOf } from '../json/stringify.ts';
import { subjectOf, type SubjectKind } from './call-subject.ts';
import type { ToolCallEvent } from './events.ts';

const MIN_SHARED_WORDS = 0.6;
const COMPARED_LENGTH = 2000;

/** What a call is about, for telling whether another tries the same thing. */
export class CallLikeness {
  readonly kind: SubjectKind;
  readonly text: string;
  #knownWords: Set<string> | undefined;

  constructor({ args }: ToolCallEvent) {
    const subject = subjectOf(args);
    this.kind = subject?.kind ?? 'other';
    this.text = subject?.text ?? textOf(args);
  }

  isSimilarTo(other: CallLikeness): boolean {
    const [own, theirs] = [this.#words, other.#words];
    let shared = 0;
    for (const word of own) if (theirs.has(word)) shared++;
    return 2 * shared >= MIN_SHARED_WORDS * (own.size + theirs.size);
  }

  /** A corrected path keeps the file's name or most of the way to it. */
  isAnotherFileThan(other: CallLikeness): boolean {
    return this.kind === 'path' && other.kind === 'path' && this.#stem !== other.#stem && !this.isSimilarTo(other);
  }

  get #words(): Set<string> {
    if (this.#knownWords !== undefined) return this.#knownWords;
    const start = this.text.slice(0, COMPARED_LENGTH);
    // Commands that share only their `cd somewhere &&` have nothing in common.
    const words =
      this.kind === 'command' ? start.replace(/^cd \S+ *(?:&&|;)/, '').match(/\S+/g) : start.match(/[\p{L}\p{N}_]+/gu);
    return (this.#knownWords = new Set(words));
  }

  get #stem(): string | undefined {
    return this.text.slice(-COMPARED_LENGTH).toLowerCase().split(/[\\/]/).findLast(Boolean)?.split('.').find(Boolean);
  }
}
