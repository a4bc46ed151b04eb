import { isAppOnly } from "../manifest/apps.ts";
import { checkArgument, TOOL } from "../manifest/arguments.ts";
import type { Tool } from "../manifest/tool.ts";
import { countPiece } from "./merge.ts";
import { splitterFor } from "./pieces.ts";
import { Vocabulary } from "./vocabulary.ts";

/** The encoding that every count is in. */
export const ENCODING = "o200k_base";

// Recent pieces by their hash, each as its length, its count and its bytes. A Map would need each
// piece cut out as a string first, which takes longer than all the rest.
const SLOT_BITS = 16;
const SLOT_BYTES = 32;
const recent = new Uint8Array(SLOT_BYTES << SLOT_BITS);

const encoder = new TextEncoder();
let vocabulary: Vocabulary | undefined;

/**
 * The exact o200k_base token count of a text, or of a tool: the compact JSON of its `name`,
 * `description` and `inputSchema`. Text that spells a special token counts as ordinary text. A
 * tool that only an MCP App may call never reaches the model, and costs nothing.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { countTokens } from "@toolfit/toolfit";
 *
 * assert.equal(countTokens("hello world"), 2);
 * assert.equal(countTokens({ name: "ping", title: "Not counted" }), countTokens('{"name":"ping"}'));
 * ```
 */
export function countTokens(input: string | Tool): number {
  if (typeof input !== "string") checkArgument("a text or a tool", input, TOOL);
  const text = typeof input === "string" ? input : countedText(input);
  const bytes = encoder.encode(text);
  const endOfPiece = splitterFor(text);
  let total = 0;
  for (let start = 0, end; start < bytes.length; start = end) {
    total += countAt(bytes, start, end = endOfPiece(bytes, start));
  }
  return total;
}

/** The part of a tool that clients send to the model. */
function countedText(tool: Tool): string {
  const { name, description, inputSchema } = tool;
  return isAppOnly(tool) ? "" : JSON.stringify({ name, description, inputSchema });
}

function countAt(bytes: Uint8Array, start: number, end: number): number {
  const length = end - start;
  if (length === 1) return 1;
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x9e3779b1);
  const slot = (hash >>> (32 - SLOT_BITS)) * SLOT_BYTES;
  if (recent[slot] === length) {
    let same = 0;
    while (same < length && recent[slot + 2 + same] === bytes[start + same]) same++;
    if (same === length) return recent[slot + 1];
  }
  const piece = bytes.subarray(start, end);
  const tokens = countPiece(piece, vocabulary ??= new Vocabulary());
  if (length + 2 <= SLOT_BYTES) {
    recent[slot] = length;
    recent[slot + 1] = tokens;
    recent.set(piece, slot + 2);
  }
  return tokens;
}
