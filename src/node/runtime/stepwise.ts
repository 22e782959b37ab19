type Method = (...args: unknown[]) => unknown;
export type Step = (run: () => unknown, method: 'next' | 'return' | 'throw', sent: unknown) => unknown;

/**
 * An iterable that passes each step of another through `step`. `for await` and `yield*` suspend a function at points
 * that have no place in its source. The results are handed on untouched, so no tick is added.
 */
export function stepwise(iterable: unknown, isAsync: boolean, step: Step): unknown {
  if (iterable === null || iterable === undefined) return iterable;
  const source = iterable as Record<symbol, unknown>;
  const openAsync = isAsync ? (source[Symbol.asyncIterator] ?? undefined) : undefined;
  const open = openAsync ?? source[Symbol.iterator];
  // The engine has its own words for what is wrong with it.
  if (typeof open !== 'function') return iterable;
  return {
    [openAsync === undefined ? Symbol.iterator : Symbol.asyncIterator](): unknown {
      const iterator = Reflect.apply(open as Method, iterable, []) as Record<string, unknown>;
      if (Object(iterator) !== iterator) return iterator;
      const wrap = (name: 'next' | 'return' | 'throw'): unknown => {
        const method = iterator[name];
        if (typeof method !== 'function') return method;
        return (...args: unknown[]) => step(() => Reflect.apply(method as Method, iterator, args), name, args[0]);
      };
      return {
        next: wrap('next'),
        get return(): unknown {
          return wrap('return');
        },
        get throw(): unknown {
          return wrap('throw');
        },
      };
    },
  };
}
