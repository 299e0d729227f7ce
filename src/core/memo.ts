/** Caches `compute` by object identity. A cached value is freed together with its key. */
export function memo<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => getOrSet(cache, key, compute);
}

type MapOrWeakMap<Key, Value> = Pick<Map<Key, Value>, 'get' | 'has'> & { set(key: Key, value: Value): unknown };

export function getOrSet<Key, Value>(map: MapOrWeakMap<Key, Value>, key: Key, compute: (key: Key) => Value): Value {
  if (!map.has(key)) map.set(key, compute(key));
  return map.get(key) as Value;
}

export function lazy<Value>(compute: () => Value): () => Value {
  let cache: { value: Value } | undefined;
  return () => (cache ??= { value: compute() }).value;
}
