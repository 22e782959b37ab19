/** The tokens of one request. `input` includes the two counts of cached ones. */
export interface Tokens {
  input: number;
  cachedInput: number;
  cacheWrite: number;
  output: number;
}

/** US dollars for a request, and for each of its tokens, if it has more than `above` tokens of input. */
export interface Tier {
  above: number;
  request: number;
  freshInput: number;
  cachedInput: number;
  cacheWrite: number;
  output: number;
}

/** One model's list prices on one day, in rising order of `above`. */
export type Tariff = Tier[];

/** US dollars for one request. */
export function priceOf(tariff: Tariff, tokens: Tokens): number {
  const tier = tariff.findLast(({ above }) => tokens.input > above) ?? tariff[0];
  if (tier === undefined) return 0;
  // Logs have counts that contradict each other.
  const [read, written] = [Math.max(0, tokens.cachedInput), Math.max(0, tokens.cacheWrite)];
  const fresh = Math.max(0, tokens.input - read - written);
  const input = fresh * tier.freshInput + read * tier.cachedInput + written * tier.cacheWrite;
  return tier.request + input + Math.max(0, tokens.output) * tier.output;
}
