// Loaded on first use, and built as a file of its own, so it imports no code from this project.
// The table is the one in the package, which fetches nothing unless `updatePrices` is called.
import { calcPrice, type PriceOptions } from '@pydantic/genai-prices';
import type { Tariff, Tier } from '../analysis/tariff.ts';

/** The tokens by which a trial request is varied: few enough to stay in its tier. */
const STEP = 100;

interface Listing {
  id: string;
  options: PriceOptions;
  /** The sizes of a request above which a price changes. */
  thresholds: number[];
  /** The table's entry that applies at the time. */
  prices: object;
  changesWithTime: boolean;
}

/** Gateways put a vendor or a path before the name, as in `openai/gpt-4o` and `models/gemini-2.5-pro`. */
function findListing(model: string, timestamp: Date | undefined): Listing | undefined {
  const bare = model.replace(/^.*\/|^[a-z_-]+:(?=[a-z])/i, '');
  const guesses: [id: string, providerId?: string][] = [[model], [bare]];
  if (/^(?:[a-z-]+\.){1,2}[a-z]/.test(bare)) guesses.push([bare, 'aws']);
  if (bare.startsWith('text-embedding-')) guesses.push([bare, 'openai']);
  if (model.includes('/')) guesses.push([model.replace(/^openrouter\//, ''), 'openrouter']);
  for (const [id, providerId] of guesses) {
    const found = calcPrice({}, id, { providerId, timestamp });
    if (found === null) continue;
    const tiers = Object.values(found.model_price).flatMap((price) => (typeof price === 'object' ? price.tiers : []));
    return {
      id,
      options: { providerId, timestamp },
      thresholds: tiers.map(({ start }) => start),
      prices: found.model_price,
      changesWithTime: Array.isArray(found.model.prices),
    };
  }
  return undefined;
}

/** Within a tier prices are linear, so five trial requests give its rates, whatever rules the table has for them. */
function tierOf({ id, options }: Listing, above: number): Tier {
  const input = above + STEP;
  const trial = (change: object): number =>
    calcPrice({ input_tokens: input, ...change }, id, options)?.total_price ?? 0;
  const base = trial({});
  const rate = (change: object): number => (trial(change) - base) / STEP;
  const freshInput = rate({ input_tokens: input + STEP });
  return {
    above,
    request: Number((base - input * freshInput).toFixed(9)),
    freshInput,
    cachedInput: rate({ input_tokens: input + STEP, cache_read_tokens: STEP }),
    cacheWrite: rate({ input_tokens: input + STEP, cache_write_tokens: STEP }),
    output: rate({ output_tokens: STEP }),
  };
}

// Thousands of runs may ask for the same.
const listings = new Map<string, Listing | undefined>();
const tariffs = new WeakMap<object, Tariff>();

/** A model's list prices at a time in epoch milliseconds, or now; undefined for a model that has none. */
export function tariffOf(model: string, time: number | undefined): Tariff | undefined {
  try {
    if (!listings.has(model) || listings.get(model)?.changesWithTime)
      listings.set(model, findListing(model, time === undefined ? undefined : new Date(time)));
    const listing = listings.get(model);
    if (listing === undefined) return undefined;
    const starts = [...new Set([0, ...listing.thresholds])].sort((a, b) => a - b);
    const tariff = tariffs.get(listing.prices) ?? starts.map((above) => tierOf(listing, above));
    tariffs.set(listing.prices, tariff);
    return tariff;
  } catch {
    return undefined;
  }
}
