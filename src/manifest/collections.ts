// Lists, sets and caches. The library does without Map.groupBy and the methods of Set, so that it
// runs in Node 20.

/** The items under their keys, both in the order met. */
export function groupBy<Key, Item>(
  items: Iterable<Item>,
  keyOf: (item: Item, index: number) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  let index = 0;
  for (const item of items) append(groups, keyOf(item, index++), item);
  return groups;
}

/** Adds an item to the list under a key. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [item]);
  else list.push(item);
}

/** Sets the number under a key to `value`, unless it is higher already. A missing one is 0. */
export function keepMax<Key>(numbers: Map<Key, number>, key: Key, value: number): void {
  numbers.set(key, Math.max(numbers.get(key) ?? 0, value));
}

/** The first item with the highest score. */
export function maxBy<T>(items: readonly T[], scoreOf: (item: T) => number): T | undefined {
  return items.length === 0 ? undefined : items.reduce((a, b) => scoreOf(b) > scoreOf(a) ? b : a);
}

/** What is in both. */
export function intersection<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): Set<T> {
  const [fewer, more] = a.size <= b.size ? [a, b] : [b, a];
  return new Set([...fewer].filter((item) => more.has(item)));
}

/** What is in `a` and not in `b`. */
export function difference<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): Set<T> {
  return new Set([...a].filter((item) => !b.has(item)));
}

/** What is in just one of them. */
export function symmetricDifference<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): Set<T> {
  return new Set([...difference(a, b), ...difference(b, a)]);
}

/** What is in either. */
export function union<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): Set<T> {
  return new Set([...a, ...b]);
}

/** Whether all of `a` is in `b`. */
export function isSubset<T>(a: ReadonlySet<T>, b: ReadonlySet<T>): boolean {
  return a.size <= b.size && [...a].every((item) => b.has(item));
}

/** `compute`, run once for each key. Pass a `WeakMap` for a cache that outlives its keys' use. */
export function memoize<Key, Value>(
  compute: (key: Key) => Value,
  cache: Pick<Map<Key, Value>, "has" | "get"> & { set(key: Key, value: Value): void } = new Map(),
): (key: Key) => Value {
  return (key) => {
    let value = cache.get(key);
    if (value === undefined && !cache.has(key)) cache.set(key, value = compute(key));
    return value!;
  };
}

const MAX_CACHED = 50_000;

/** The same with a bound, for a cache that lives as long as the program. */
export function memoizeRecent<Value extends NonNullable<unknown>, Key = string>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  return (key) => {
    let value = cache.get(key);
    if (value !== undefined) return value;
    if (cache.size >= MAX_CACHED) cache.clear();
    cache.set(key, value = compute(key));
    return value;
  };
}
