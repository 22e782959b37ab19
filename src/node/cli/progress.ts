import { isTerminal, MESSAGES, writeMessage } from './standard-streams.ts';

/** A command that is done by then shows nothing. */
const FIRST_SECONDS = 0.3;
const INTERVAL_SECONDS = 0.1;

export const ERASE_LINE = '\r\x1b[K';

export function showsProgress(): boolean {
  return isTerminal(MESSAGES) && process.env.TERM !== 'dumb';
}

/** One line of a terminal that says how far a long command has got. It goes before anything else is written there. */
class Progress {
  #due = FIRST_SECONDS;
  #isShown = false;

  /** Cheap to call often: the text is made only when the line is due to be drawn. */
  update(describe: () => string): void {
    if (process.uptime() < this.#due) return;
    if (!this.#isShown && !showsProgress()) return void (this.#due = Infinity);
    this.#due = process.uptime() + INTERVAL_SECONDS;
    this.#isShown = true;
    // Without wrapping, since only the last row of a line could be erased.
    writeMessage(`${ERASE_LINE}\x1b[?7l${describe()}\x1b[?7h`);
  }

  /** Names a step that will not report again until it is done. */
  announce(text: string): void {
    if (this.#due !== Infinity) this.#due = FIRST_SECONDS;
    this.update(() => text);
  }

  clear(): void {
    if (this.#isShown) writeMessage(ERASE_LINE);
    this.#isShown = false;
  }
}

export const progress = new Progress();
