// The words that a finding is about.
import { fromPointer, isObject } from "../../../manifest/json.ts";
import type { Finding } from "../../../rules/types.ts";

/** The text at a finding's place in a definition or a manifest, if that place holds text. */
export function textAt(root: unknown, { path }: Finding): string | undefined {
  let value = root;
  for (const key of fromPointer(path ?? "")) {
    if (!isObject(value) && !Array.isArray(value) || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return typeof value === "string" ? value : undefined;
}

/** Where the longest quotation in a finding's message stands. A message evens out case and spacing. */
export function quotedRange(
  text: string,
  { message }: Finding,
): [start: number, end: number] | undefined {
  const quoted = message.slice(message.indexOf('"') + 1, message.lastIndexOf('"'));
  const candidates = [quoted, ...quoted.split(/["…]/)]
    .map((part) => part.match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length);
  for (const words of message.includes('"') ? candidates : []) {
    const found = new RegExp(words.join("[^\\p{L}\\p{N}]*"), "iu").exec(text);
    if (found !== null) return [found.index, found.index + found[0].length];
  }
}

/** Of several tools with one name, the one that a finding is about. */
export function subjectOf<T>(
  finding: Finding,
  candidates: readonly T[],
  definitionOf: (candidate: T) => unknown,
): T | undefined {
  const textOf = (candidate: T): string | undefined => textAt(definitionOf(candidate), finding);
  return candidates.find((one) => quotedRange(textOf(one) ?? "", finding)) ??
    // Hidden or encoded text is not quoted as it stands, and makes a text longer.
    candidates.toSorted((a, b) => (textOf(b)?.length ?? 0) - (textOf(a)?.length ?? 0))[0];
}
