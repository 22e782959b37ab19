/** By bisection: how many of the first `length` indexes pass a test that, once failed, stays failed. */
export function countWhile(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many of some numbers, which are in order, are at most `value`. */
export function countUpTo(numbers: ArrayLike<number>, value: number): number {
  return countWhile(numbers.length, (index) => (numbers[index] ?? 0) <= value);
}

export function isAmong(numbers: ArrayLike<number>, value: number): boolean {
  return numbers[countUpTo(numbers, value) - 1] === value;
}
