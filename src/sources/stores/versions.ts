import { isAbsent } from './api.ts';

/** Asks a store in one way or, if its version lacks that, in another, and keeps to the one that has worked. */
export class Versions {
  #known: 'first' | 'second' | undefined;

  async ask<Answer>(first: () => Promise<Answer>, second: () => Promise<Answer>): Promise<Answer> {
    if (this.#known !== 'second') {
      try {
        const answer = await first();
        this.#known = 'first';
        return answer;
      } catch (error) {
        if (this.#known === 'first' || !isAbsent(error)) throw error;
      }
    }
    const answer = await second();
    this.#known = 'second';
    return answer;
  }
}
