import { Call } from './call.ts';
import { peek } from './classes.ts';
import { context } from './context.ts';
import { Encoder } from './encoder.ts';
import { settings } from './settings.ts';
import { stepwise } from './stepwise.ts';

const MAX_YIELDS = 100;

/** A generator's call lasts from its first `next()` to its end, and keeps what it yields on the way. */
export class GeneratorCall extends Call {
  #encoder = new Encoder(settings.maxValues);
  #yields: string[] = [];
  #yieldCount = 0;
  #isAtYield = false;
  /** Its consumer sent a value in, threw into it or closed it early. */
  #wasSteered = false;
  #hasUnseenYields = false;

  override yields(value?: unknown): unknown {
    this.#keep(value);
    this.#isAtYield = true;
    return this.pause(value);
  }

  override resume(value?: unknown): unknown {
    if (this.#isAtYield && value !== undefined) this.#wasSteered = true;
    this.#isAtYield = false;
    return super.resume(value);
  }

  override wake(): void {
    this.#wasSteered ||= this.#isAtYield;
    this.#isAtYield = false;
    super.wake();
  }

  override delegates(iterable: unknown): unknown {
    const { isAsync = false } = this.site.facts;
    this.#hasUnseenYields ||= isAsync;
    return stepwise(iterable, isAsync, (run, method, sent) => {
      this.#wasSteered ||= method !== 'next' || sent !== undefined;
      const result = this.step(run);
      if (!isAsync && typeof result === 'object' && result !== null && !peek(result, 'done'))
        this.#keep(peek(result, 'value'));
      return result;
    });
  }

  #keep(value: unknown): void {
    if (this.#yieldCount++ >= MAX_YIELDS) return;
    context.isRecording = true;
    try {
      this.#yields.push(this.#encoder.encode(value, 'yields', this.#yields.length));
      this.#encoder.forget();
    } catch {
      // Out of stack, halfway through a value.
      this.#encoder = new Encoder(settings.maxValues);
      this.#yields = [];
      this.#hasUnseenYields = true;
    } finally {
      context.isRecording = false;
    }
  }

  protected override exitEncoder(): Encoder {
    return this.#encoder;
  }

  protected override exitMembers(): string {
    const { annotations } = this.#encoder;
    if (this.#yieldCount > MAX_YIELDS) annotations.note('yields', 'cut', this.#yieldCount - MAX_YIELDS);
    if (this.#hasUnseenYields) annotations.note('yields', 'partial');
    return `,"yields":[${this.#yields.join(',')}]${this.#wasSteered || this.#isAtYield ? ',"steered":true' : ''}`;
  }
}
