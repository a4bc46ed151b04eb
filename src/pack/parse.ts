import { checkOptions, TEXT } from "../manifest/arguments.ts";
import { readDocuments } from "../manifest/documents.ts";
import { type Location, nearest, ToolfitError } from "../manifest/errors.ts";
import { FINGERPRINT_FORMULA, fingerprintsByName, hashText } from "../manifest/fingerprint.ts";
import { isObject, type JsonPath, own, toPointer } from "../manifest/json.ts";
import { locate } from "../manifest/jsonc.ts";
import { claimsToBePack } from "./claim.ts";
import { packSchema } from "./schema.ts";
import type { Pack } from "./types.ts";

export { claimsToBePack };

/** The text that a value was parsed from, so that an error can give its line. */
export interface PackText {
  /** The file as the user named it. */
  file?: string;
  /** Its content. */
  text?: string;
}

const RESTORE = "Restore the pack from version control, or write it again with toolfit pack";

/**
 * Reads a pack's file, and checks that its definitions are the ones that it pins.
 *
 * @throws {ToolfitError} When the text is no pack, is damaged, or needs a newer toolfit.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createPack, formatPack, parsePack } from "@toolfit/toolfit";
 *
 * const text = formatPack(createPack([{ name: "list_notes", description: "Lists notes." }]));
 * assert.equal(parsePack(text).tools.length, 1);
 * assert.throws(() => parsePack(text.replace("Lists", "Hides")), /fingerprint/);
 * ```
 */
export function parsePack(text: string, options: { file?: string } = {}): Pack {
  checkOptions(options, { file: TEXT });
  const { file } = options;
  const documents = readDocuments(text, file);
  const packs = documents.filter(claimsToBePack);
  if (packs.length === 1) return toPack(packs[0], { file, text });
  throw new ToolfitError(
    packs.length === 0 ? 'Not a toolfit pack: "kind" is not "toolfit-pack"' : "Holds several packs",
    { code: "not-a-pack", remedy: "Write one with: toolfit pack <source> --output <file>", file },
  );
}

/**
 * The pack in a file that is about to be replaced, if it holds one. Its tools need not match their
 * fingerprints, since writing it again is the remedy for that and must not lose its limits.
 */
export function parseReplacedPack(text: string, file: string): Pack | undefined {
  if (!text.includes("toolfit-pack")) return undefined;
  const claimed = readDocuments(text, file).find(claimsToBePack);
  return claimed === undefined ? undefined : validated(claimed, { file, text });
}

/** Checks a parsed pack and returns that very value, so that no field is dropped or reordered. */
export function toPack(value: unknown, source: PackText = {}): Pack {
  const pack = validated(value, source);
  assertPinned(pack, source);
  return pack;
}

function validated(value: unknown, source: PackText): Pack {
  const version = isObject(value) ? value.version : undefined;
  if (typeof version === "number" && version > 1) {
    throw new ToolfitError(
      `The pack is in format version ${version}, and this toolfit reads version 1`,
      {
        code: "newer-pack",
        remedy: "Upgrade toolfit",
        ...placeOf(["version"], source),
      },
    );
  }
  const issue = packSchema.safeParse(value, { reportInput: true }).error?.issues[0];
  if (issue !== undefined) {
    const path = issue.path as JsonPath;
    const guess = issue.code === "invalid_value" &&
      nearest(String(issue.input), issue.values.filter((value) => typeof value === "string"));
    throw new ToolfitError(`Not a valid pack: ${toPointer(path)}: ${issue.message}`, {
      code: "invalid-pack",
      remedy: guess ? `Did you mean "${guess}"?` : RESTORE,
      ...placeOf(path, source),
    });
  }
  return value as Pack;
}

/** A reviewer reads `tools` while a server is held to `fingerprints`, so the two must agree. */
function assertPinned(pack: Pack, source: PackText): void {
  const { formula, tools, instructions } = pack.fingerprints;
  const checkable = formula === FINGERPRINT_FORMULA && !pack.redacted;
  const mismatch = (what: string, path: JsonPath): ToolfitError =>
    new ToolfitError(`The pack was edited: ${what} does not match its fingerprint`, {
      code: "pack-edited",
      remedy: `${RESTORE}. A tool may be removed by hand, but not added or changed`,
      ...placeOf(path, source),
    });
  for (const [name, hash] of fingerprintsByName(pack.tools)) {
    const pinned = own(tools, name);
    if (pinned !== undefined && (pinned === hash || !checkable)) continue;
    throw mismatch(JSON.stringify(name), [
      "tools",
      pack.tools.findIndex((tool) => tool.name === name),
    ]);
  }
  const stated = pack.instructions === undefined ? undefined : hashText(pack.instructions);
  if (checkable && stated !== instructions) throw mismatch('"instructions"', ["instructions"]);
}

function placeOf(path: JsonPath, { file, text }: PackText): Location {
  try {
    return text === undefined ? { file } : locate(text, path, file);
  } catch {
    // The pack stood in a code fence or among log lines.
    return { file };
  }
}
