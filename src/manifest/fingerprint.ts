import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { checkArgument, TOOL } from "./arguments.ts";
import { groupBy } from "./collections.ts";
import { isObject, sortedJson, sortedObjectJson } from "./json.ts";
import { SCHEMA_LIST, SCHEMA_MAP, SET_LIKE, SINGLE_SCHEMA } from "./keywords.ts";
import type { Tool } from "./tool.ts";

/** Stored in every pack. Any change to what is hashed needs a new number and keeps the old code. */
export const FINGERPRINT_FORMULA = 1;

/**
 * The SHA-256 of a tool's whole definition, in hex. Key order and the order of set-like schema
 * keywords do not count.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { fingerprint } from "@toolfit/toolfit";
 *
 * const tool = { name: "move", inputSchema: { required: ["from", "to"] } };
 * const reordered = { inputSchema: { required: ["to", "from"] }, name: "move" };
 * assert.equal(fingerprint(tool), fingerprint(reordered));
 * assert.notEqual(fingerprint(tool), fingerprint({ ...tool, title: "Move" }));
 * ```
 */
export function fingerprint(tool: Tool): string {
  checkArgument("a tool", tool, TOOL);
  return hashText(canonicalTool(tool));
}

/** A fingerprint for each name. Tools that share a name share one, which covers them all. */
export function fingerprintsByName(tools: readonly Tool[]): Map<string, string> {
  const byName = [...groupBy(tools, ({ name }) => name)];
  return new Map(byName.map(([name, same]) => {
    const all = same.map(fingerprint);
    return [name, all.length === 1 ? all[0] : hashText(all.sort().join())];
  }));
}

/** The SHA-256 of a text's UTF-8 bytes, in hex. */
export function hashText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** The text that a fingerprint hashes. */
export function canonicalTool(tool: Tool): string {
  return sortedObjectJson(
    tool,
    (field, value) =>
      field === "inputSchema" || field === "outputSchema"
        ? canonicalSchema(value)
        : sortedJson(value),
  );
}

/** A schema as text that is the same for any order of its keys and set-like keywords. */
export function canonicalSchema(schema: unknown): string {
  return isObject(schema) ? sortedObjectJson(schema, canonicalKeyword) : sortedJson(schema);
}

function canonicalKeyword(keyword: string, value: unknown): string {
  if (Array.isArray(value)) {
    const members = value.map(SCHEMA_LIST.has(keyword) ? canonicalSchema : sortedJson);
    return `[${(SET_LIKE.has(keyword) ? members.sort() : members).join(",")}]`;
  }
  if (SINGLE_SCHEMA.has(keyword)) return canonicalSchema(value);
  if (!isObject(value) || !(SCHEMA_MAP.has(keyword) || keyword === "dependentRequired")) {
    return sortedJson(value);
  }
  // A list in one of these maps is a set of property names, as `required` is.
  return sortedObjectJson(
    value,
    (_name, member) =>
      Array.isArray(member) ? canonicalKeyword("required", member) : canonicalSchema(member),
  );
}
