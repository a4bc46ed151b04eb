// How numbers and characters are spelled, in every layer that writes text.

/** A whole number with thousands separators, whatever the locale. */
export function count(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A whole number as people write it: `8000`, `8,000`, `8_000` or `8k`. */
export function parseCount(text: string): number | undefined {
  const [, digits, thousands] = /^(\d+|\d{1,3}(?:[,_]\d{3})+)(k?)$/i.exec(text) ?? [];
  const value = Number(digits?.replace(/[,_]/g, "")) * (thousands ? 1000 : 1);
  return Number.isSafeInteger(value) ? value : undefined;
}

/** A count with its noun: `1 tool`, `1,204 tools`. */
export function counted(value: number, noun: string, plural: string = `${noun}s`): string {
  return `${count(value)} ${value === 1 ? noun : plural}`;
}

/** A text with its first letter in upper case. */
export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A character's number, as in `U+200B`. */
export function codePoint(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Each UTF-16 unit of a text as an escape of JSON and JavaScript, such as `\u200b`. */
export function escapeUnits(text: string): string {
  return text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A line without its terminal colour codes. */
export function withoutColour(line: string): string {
  // deno-lint-ignore no-control-regex
  return line.replace(/\x1b\[[\d;]*m/g, "");
}

/** The first `max` items and a count of the rest: `a, b and 3 more`. One left over is shown too. */
export function listSome(
  items: readonly string[],
  max: number,
  show: (item: string) => string = (item) => item,
): string {
  if (items.length <= max + 1) return items.map((item) => show(item)).join(", ");
  return `${listSome(items.slice(0, max), max, show)} and ${count(items.length - max)} more`;
}

/** How often each label occurs, as in `2 stale, 1 current`: in `order`, or else as first met. */
export function tallyOf(labels: readonly string[], order: Iterable<string> = labels): string {
  return [...new Set(order)].flatMap((label) => {
    const { length } = labels.filter((other) => other === label);
    return length === 0 ? [] : `${count(length)} ${label}`;
  }).join(", ");
}
