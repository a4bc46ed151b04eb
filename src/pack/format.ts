import { formatJson } from "../manifest/json.ts";
import { checkPackArgument } from "./claim.ts";
import type { Pack } from "./types.ts";

/**
 * The text of a pack's file, byte for byte as the command line writes it.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createPack, formatPack, parsePack } from "@toolfit/toolfit";
 *
 * const pack = createPack([{ name: "list_notes" }]);
 * assert.deepEqual(parsePack(formatPack(pack)), pack);
 * ```
 */
export function formatPack(pack: Pack): string {
  checkPackArgument(pack);
  return formatJson(pack);
}
