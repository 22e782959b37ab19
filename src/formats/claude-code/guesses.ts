import type { JsonObject } from '../../json/values.ts';
import { isSideNote } from './housekeeping.ts';
import { isUndecided, showsElsewhere, type QueuedPrompt } from './prompt-queue.ts';

/** A record that a session was given. */
export interface Given {
  source: JsonObject;
  prompt?: QueuedPrompt;
  /** For a sub-agent's `.meta.json`: the agent that its file is named after. */
  sideFile?: { agent: string | undefined };
}

const isOwnMessage = ({ source }: Given): boolean =>
  source.message !== undefined && source.isSidechain !== true && !isSideNote(source);

/** What a live session has shown before a file would have: a queued prompt, or a sub-agent before its parent. */
export class Guesses {
  readonly #given: Given[] = [];
  #prompts: QueuedPrompt[] = [];
  /** Where the session's own messages start, and whether a sub-agent's came before. */
  #ownFrom = -1;
  #opensWithSubAgent = false;

  /** Later records have shown that the session should be read again. */
  get areWrong(): boolean {
    this.#prompts = this.#prompts.filter((prompt) => isUndecided(prompt) || showsElsewhere(prompt));
    return this.#prompts.some(showsElsewhere) || (this.#opensWithSubAgent && this.#ownFrom >= 0);
  }

  /** In the order in which a file would give them. */
  get records(): Given[] {
    const isEarly = ({ source }: Given, index: number): boolean =>
      this.#opensWithSubAgent && index < this.#ownFrom && source.isSidechain === true;
    return [...this.#given.filter((given, index) => !isEarly(given, index)), ...this.#given.filter(isEarly)];
  }

  add(given: Given): void {
    const { source, prompt } = given;
    if (this.#ownFrom < 0 && isOwnMessage(given)) this.#ownFrom = this.#given.length;
    if (this.#ownFrom < 0 && source.isSidechain === true && source.agentId !== undefined)
      this.#opensWithSubAgent = true;
    if (source.type === 'queue-operation' && prompt !== undefined && isUndecided(prompt)) this.#prompts.push(prompt);
    this.#given.push(given);
  }
}
