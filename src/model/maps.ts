/** Appends to a key's list. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [item]);
  else list.push(item);
}

export function deleteWhere<Key, Value>(map: Map<Key, Value>, isGone: (value: Value) => boolean | undefined): void {
  for (const [key, value] of map) if (isGone(value)) map.delete(key);
}

export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: (key: Key) => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create(key)));
  return value;
}
