import { isAppOnly } from "../manifest/apps.ts";
import { checkArgument, TOOL } from "../manifest/arguments.ts";
import type { Tool } from "../manifest/tool.ts";
import { countPiece } from "./merge.ts";
import { splitterFor } from "./pieces.ts";
import { Vocabulary } from "./vocabulary.ts";

/** The encoding that every count is in. */
export const ENCODING = "o200k_base";

// Recent pieces and their counts, by a hash of the piece. A Map would need each piece cut out as a
// string first, which takes longer than all the rest.
const SLOT_BITS = 15;
const MAX_CACHED_LENGTH = 64;
const cachedPieces: string[] = new Array(1 << SLOT_BITS).fill("");
const cachedCounts = new Uint8Array(1 << SLOT_BITS);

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
  const endOfPiece = splitterFor(text);
  let total = 0;
  for (let start = 0, end; start < text.length; start = end) {
    total += countAt(text, start, end = endOfPiece(text, start));
  }
  return total;
}

/** The part of a tool that clients send to the model. */
function countedText(tool: Tool): string {
  const { name, description, inputSchema } = tool;
  return isAppOnly(tool) ? "" : JSON.stringify({ name, description, inputSchema });
}

function countAt(text: string, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
  const slot = hash >>> (32 - SLOT_BITS);
  const cached = cachedPieces[slot];
  let same = cached.length === end - start;
  for (let at = start; same && at < end; at++) {
    same = text.charCodeAt(at) === cached.charCodeAt(at - start);
  }
  if (same) return cachedCounts[slot];
  const piece = text.slice(start, end);
  const tokens = countPiece(encoder.encode(piece), vocabulary ??= new Vocabulary());
  if (piece.length <= MAX_CACHED_LENGTH) [cachedPieces[slot], cachedCounts[slot]] = [piece, tokens];
  return tokens;
}
