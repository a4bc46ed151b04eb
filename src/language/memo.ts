const MOST_REMEMBERED = 50_000;

/** Remembers what `work` gives for each short text, up to a bound. */
export function memoized<T extends NonNullable<unknown>>(
  work: (text: string) => T,
): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let found = known.get(text);
    if (found !== undefined) return found;
    found = work(text);
    if (known.size >= MOST_REMEMBERED) known.clear();
    known.set(text, found);
    return found;
  };
}
