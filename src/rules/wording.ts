/** A server's text in quotes, on one line, cut short where it is long. */
export function quote(text: string, limit: number = 60): string {
  const line = text.slice(0, limit * 8).replace(/[ \t\r\n]+/g, " ").trim();
  const characters = [...line];
  return `"${characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : line}"`;
}

/** The first few names, quoted, and how many more there are. */
export function some(names: readonly string[], shown: number = 3): string {
  const quoted = names.slice(0, shown).map((name) => quote(name));
  if (names.length > shown) return `${quoted.join(", ")} and ${figure(names.length - shown)} more`;
  return series(quoted);
}

/** Items as prose: `a, b and c`. */
export function series(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/** A whole number with thousands separators, whatever the locale. */
export function figure(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A character's number, as in `U+200B`. */
export function codePoint(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** A count with its noun: `1 tool`, `1,204 tools`. */
export function counted(value: number, noun: string): string {
  return `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;
}
