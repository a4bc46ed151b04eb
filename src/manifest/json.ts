import { escapeUnits } from "./text.ts";

/** A parsed JSON object whose values have not been checked. */
export type JsonObject = { [key: string]: unknown };

/** The keys and indexes that lead from a JSON value to a part of it. */
export type JsonPath = readonly (string | number)[];

/** Whether a value is an object, as opposed to null, an array or a scalar. */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value if it is an object, and otherwise an empty one. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** The value in a JSON text, or nothing when the text is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Looks up an untrusted key, so that `constructor` or `__proto__` finds only real data. */
export function own<T>(
  record: Readonly<Record<string, T>> | undefined,
  key: string,
): T | undefined {
  return record !== undefined && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Writes a path as a JSON pointer (RFC 6901). */
export function toPointer(path: JsonPath): string {
  return path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join(
    "",
  );
}

/** Reads a JSON pointer (RFC 6901) into its steps. */
export function fromPointer(pointer: string): string[] {
  return pointer.split("/").slice(1).map((step) =>
    step.replaceAll("~1", "/").replaceAll("~0", "~")
  );
}

/** Orders by UTF-16 code unit, which unlike `localeCompare` is the same on every machine. */
export function byCodeUnit(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Compact JSON with sorted keys: equal values give equal text. */
export function sortedJson(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (Array.isArray(value)) return `[${value.map(sortedJson).join(",")}]`;
  return sortedObjectJson(value as JsonObject, (_key, member) => sortedJson(member));
}

/** Whether two values are there and equal, in any order of their keys. */
export function isEqualJson(a: unknown, b: unknown): boolean {
  return a !== undefined && b !== undefined && sortedJson(a) === sortedJson(b);
}

/** Compact JSON of one object with sorted keys, its members written by `write`. */
export function sortedObjectJson(
  object: JsonObject,
  write: (key: string, value: unknown) => string,
): string {
  let members = "";
  for (const key of Object.keys(object).sort()) {
    if (object[key] === undefined) continue;
    members += `${members && ","}${JSON.stringify(key)}:${write(key, object[key])}`;
  }
  return `{${members}}`;
}

/** The values without those that equal an earlier one. */
export function uniqueJson<T>(values: readonly T[]): T[] {
  return [...new Map(values.map((value) => [sortedJson(value), value])).values()];
}

/** Whether two JSON values would be written the same, keys in the same order. */
export function isIdenticalJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    return Array.isArray(a) && Array.isArray(b) && a.length === b.length &&
      a.every((item, at) => isIdenticalJson(item, b[at]));
  }
  const keys = Object.keys(b);
  let at = 0;
  for (const key in a) {
    if (key !== keys[at++] || !isIdenticalJson((a as JsonObject)[key], (b as JsonObject)[key])) {
      return false;
    }
  }
  return at === keys.length;
}

/** Copies a JSON value with every string, keys included, passed through `change`. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as T;
  if (!isObject(value)) return value;
  const changed = (key: string): unknown[] => [change(key), mapStrings(value[key], change)];
  return Object.fromEntries(Object.keys(value).map(changed)) as T;
}

/**
 * Indented JSON with a final newline, as every file and report is written. Characters that a
 * terminal would act on or a reviewer could not see are escaped, which leaves the value unchanged.
 */
export function formatJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\p{Cf}\u2028\u2029]/gu, escapeUnits) +
    "\n";
}

/** The text of a number that is being passed on as it came (`JSON.rawJSON`), or else nothing. */
export function numberText(value: unknown): string | undefined {
  const { isRawJSON } = JSON as { isRawJSON?(value: unknown): value is { rawJSON: string } };
  return isRawJSON?.(value) ? value.rawJSON : undefined;
}

/** A copy in which such numbers are numbers again, for a schema to judge. */
export function withPlainNumbers(value: unknown): unknown {
  return typeof value === "object" ? JSON.parse(JSON.stringify(value)) : value;
}

/** A copy without the fields that are undefined, so that it equals its own JSON read back. */
export function withoutAbsent<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}

/** A list or an object, unless it is empty. */
export function unlessEmpty<T extends object>(value: T | undefined): T | undefined {
  return Object.keys(value ?? {}).length > 0 ? value : undefined;
}

/** A copy with each value changed. */
export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, one]) => [key, change(one, key)]));
}
