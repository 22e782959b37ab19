import { asList, asObject, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import type { Steps } from '../../model/steps.ts';
import { contentOf } from '../messages/content.ts';
import { WaitingLines } from './waiting-lines.ts';

/** A prompt that was typed while the agent worked. */
export interface QueuedPrompt {
  /** `handed over` and `attached` went to the model in mid-turn. `withdrawn` was taken back to be edited. */
  state: 'queued' | 'dequeued' | 'handed over' | 'attached' | 'withdrawn' | 'repeated';
  /** The key of its event, once it has been shown from the queue record. */
  shownAs?: number;
}

/** Receives records in their order, each with the prompt that it queues or repeats. */
type Release = (record: JsonObject, prompt: QueuedPrompt | undefined) => void;

/** A queue operation without content means the oldest prompt. */
const ANY_TEXT = '';

export const isUndecided = ({ state }: QueuedPrompt): boolean => state === 'queued' || state === 'dequeued';

/** Its queue record is mere bookkeeping. */
export const showsElsewhere = ({ state }: QueuedPrompt): boolean => state === 'repeated' || state === 'withdrawn';

/** The words of a user record that is not a tool's result. */
function promptOf(record: JsonObject): string | undefined {
  const content = record.type === 'user' && record.isSidechain !== true ? asObject(record.message)?.content : undefined;
  if (content === undefined || asObject(asList(content)[0])?.type === 'tool_result') return undefined;
  return contentOf(content).text;
}

/**
 * A prompt typed while the agent works is queued. It then comes back as a user record, or is handed to the model in
 * mid-turn and exists only in the queue record. Records wait here until it is known which, so that it shows once, in
 * the right place.
 */
export class PromptQueue {
  readonly #release: Release;
  readonly #queued = new WaitingLines<QueuedPrompt>(({ state }) => state === 'queued');
  readonly #undecided = new WaitingLines(isUndecided);
  readonly #attachable = new WaitingLines<QueuedPrompt>(
    (prompt) => isUndecided(prompt) || prompt.state === 'handed over',
  );
  readonly #dequeued: QueuedPrompt[] = [];
  readonly #held: [JsonObject, QueuedPrompt | undefined][] = [];
  /** The prompts whose fate the held records are waiting for. */
  readonly #awaited = new Set<QueuedPrompt>();
  #isUsed = false;

  constructor(release: Release) {
    this.#release = release;
  }

  /** Returns true when the held records no longer wait for anything, and should be flushed. */
  add(record: JsonObject): boolean {
    const prompt =
      record.type === 'queue-operation' ? this.#operate(record) : this.#isUsed ? this.#repeatedBy(record) : undefined;
    if (this.#awaited.size === 0 && this.#held.length === 0) this.#release(record, prompt);
    else this.#held.push([record, prompt]);
    return this.#awaited.size === 0 && this.#held.length > 0;
  }

  flush(): Steps {
    this.#awaited.clear();
    return eachInSteps(this.#held.splice(0), ([record, prompt]) => this.#release(record, prompt));
  }

  #decide(prompt: QueuedPrompt | undefined, state: QueuedPrompt['state']): void {
    if (prompt === undefined) return;
    prompt.state = state;
    this.#awaited.delete(prompt);
  }

  #operate({ operation, content }: JsonObject): QueuedPrompt | undefined {
    const { text } = contentOf(content);
    if (operation === 'enqueue') return text === '' ? undefined : this.#enqueue(text);
    const prompt = this.#queued.first(operation === 'popAll' ? ANY_TEXT : text);
    if (prompt === undefined) return undefined;
    if (operation === 'remove') this.#decide(prompt, 'handed over');
    else if (operation === 'dequeue') this.#dequeued.push(Object.assign(prompt, { state: 'dequeued' }));
    else if (operation === 'popAll') {
      for (let next: typeof prompt | undefined = prompt; next !== undefined; next = this.#queued.first(ANY_TEXT))
        this.#decide(next, 'withdrawn');
    }
    return undefined;
  }

  #enqueue(text: string): QueuedPrompt {
    const prompt: QueuedPrompt = { state: 'queued' };
    for (const lines of [this.#queued, this.#undecided, this.#attachable]) lines.add(text, prompt);
    this.#queued.add(ANY_TEXT, prompt);
    this.#awaited.add(prompt);
    this.#isUsed = true;
    return prompt;
  }

  #repeatedBy(record: JsonObject): QueuedPrompt | undefined {
    const attachment = record.type === 'attachment' ? asObject(record.attachment) : undefined;
    if (attachment?.type === 'queued_command') return this.#attached(contentOf(attachment.prompt).text);
    const text = promptOf(record);
    if (text === undefined) return undefined;
    const same = this.#undecided.first(text);
    // A dequeued command comes back in other words, so any prompt settles it.
    for (const prompt of this.#dequeued.splice(0)) if (isUndecided(prompt)) this.#decide(prompt, 'repeated');
    this.#decide(same, 'repeated');
    return same;
  }

  /** Newer versions also log the handing over. The queue record stands, because it says when the prompt was typed. */
  #attached(text: string): QueuedPrompt | undefined {
    const prompt = this.#attachable.first(text);
    this.#decide(prompt, 'attached');
    return prompt;
  }
}
