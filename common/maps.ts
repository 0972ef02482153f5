/** The value under a key, made when it is first asked for. `undefined` is remembered like any other. */
export function obtain<Key, Value>(
  map: Pick<Map<Key, Value>, 'has' | 'get'> & { set(key: Key, value: Value): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  if (!map.has(key)) map.set(key, make())
  return map.get(key)!
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  obtain(groups, key, () => []).push(item)
}
