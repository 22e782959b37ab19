type Numbers = Uint8Array | Int32Array | Uint32Array | Float64Array;

/** The array, or a copy with room for `length` numbers. Doubling keeps the cost of growth linear. */
export function withRoom<Array extends Numbers>(array: Array, length: number): Array {
  if (array.length >= length) return array;
  const larger = new (array.constructor as new (length: number) => Array)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}
