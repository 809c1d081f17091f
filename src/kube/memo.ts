/**
 * Computes once for each object, for as long as that object lives. Nothing is changed in place, so identity stands for
 * content. To remember by text, use `LRUCache` from lru-cache.
 */
export function memo<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, { readonly value: Value }>();
  return (key) => {
    let entry = known.get(key);
    if (!entry) {
      entry = { value: compute(key) };
      known.set(key, entry);
    }
    return entry.value;
  };
}
