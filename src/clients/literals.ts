// Names as string literals that hold nothing a reviewer cannot see.
import { isObject } from "../manifest/json.ts";

const UNSAFE = /["\\]|[^\x20-\x7e]/gu;

/** A double-quoted literal that means the same in Python, TOML and YAML. */
export function asciiLiteral(text: string): string {
  const escaped = text.replace(UNSAFE, (character) => {
    if (character === '"' || character === "\\") return `\\${character}`;
    const hex = character.codePointAt(0)!.toString(16);
    return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
  });
  return `"${escaped}"`;
}

/** A list in brackets with one item a line, as Python, JavaScript, TOML and YAML all write it. */
export function listLiteral(literals: readonly string[], indent: string, step: string): string {
  if (literals.length === 0) return "[]";
  return `[\n${literals.map((literal) => `${indent}${step}${literal},\n`).join("")}${indent}]`;
}

/** A TOML key, quoted only where it must be. */
export function tomlKey(key: string): string {
  return /^[\w-]+$/.test(key) ? key : asciiLiteral(key.toWellFormed());
}

/** A TOML value on one line. */
export function tomlValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(", ")}]`;
  if (typeof value === "string") return asciiLiteral(value.toWellFormed());
  if (!isObject(value)) return String(value);
  const pairs = Object.entries(value).map(([key, item]) => `${tomlKey(key)} = ${tomlValue(item)}`);
  return pairs.length === 0 ? "{}" : `{ ${pairs.join(", ")} }`;
}
