import { checkArgument, TEXT } from "../../manifest/arguments.ts";
import { type Location, ToolfitError } from "../../manifest/errors.ts";
import { safeFilenames } from "../../manifest/filenames.ts";
import { hashText } from "../../manifest/fingerprint.ts";
import { formatJson, isObject } from "../../manifest/json.ts";
import { locate, parseJsonc } from "../../manifest/jsonc.ts";
import { EFFECTS, RISKS } from "../../manifest/types.ts";
import { assertMerged, assertReadable } from "../files.ts";
import { serverShape } from "../schema.ts";
import { faultIn, listOf, quoted, type Shape, text } from "../shape.ts";
import type { Lock } from "./types.ts";

/** The folder of the lock's files, from the policy's folder. */
export const LOCK_FOLDER = ".toolfit/lock";

const RELOCK = "Restore the file from git, or delete it and run toolfit sync to review the server";

/** An object whose `always` keys are required. A later release may add others. */
const fields = (always: Record<string, Shape>, optional: Record<string, Shape> = {}): Shape => (
  { type: "object", properties: { ...always, ...optional }, required: Object.keys(always) }
);
const classFields = { effect: { enum: EFFECTS }, risk: { enum: RISKS } };
const tokens: Shape = { type: "integer", minimum: 0 };

/** A lock's file. */
export const lockShape: Shape = fields({
  kind: { enum: ["toolfit-lock"] },
  version: { enum: [1] },
  checksum: text("The SHA-256 of all other fields, as compact JSON in their order."),
  server: text(),
  entry: serverShape,
  fingerprints: fields({ instructions: text(), prompts: text() }),
  findings: listOf(fields(
    { rule: text(), severity: { enum: ["error"] }, tool: text(), message: text(), remedy: text() },
    { path: text() },
  )),
  tools: listOf(fields({
    name: text(),
    ...classFields,
    evidence: text(),
    tokens,
    fingerprint: text("Taken before secrets were redacted."),
    definition: { type: "object" },
  }, {
    secrets: { enum: [true] },
    parameters: listOf(fields({ name: text(), ...classFields }, { value: text() })),
    narrowed: listOf(fields({ ...classFields, tokens })),
    paths: listOf(text(), "The parameters that name files or folders."),
    schemaFingerprint: text("The fingerprint without descriptions."),
  })),
}, {
  package: fields({ name: text(), version: text() }),
  serverInfo: { type: "object" },
  capabilities: { type: "object" },
  instructions: text(),
  prompts: listOf({ type: "object" }),
});

/** Each server's file in {@linkcode LOCK_FOLDER}. Pass all the servers of the policy. */
export function lockFilenames(servers: readonly string[]): Map<string, string> {
  return safeFilenames(servers, ".json");
}

/** A lock as its file, with the checksum. The same lock gives the same bytes. */
export function formatLock({ kind, version, ...rest }: Lock): string {
  return formatJson({ kind, version, checksum: checksumOf({ kind, version, ...rest }), ...rest });
}

/**
 * Reads a lock's file and verifies its checksum.
 *
 * @throws {ToolfitError} `lock-conflict`, `newer-lock`, `lock-edited` or `invalid-lock`.
 */
export function parseLock(text: string, { file }: { file?: string } = {}): Lock {
  checkArgument("the text to parse", text, TEXT);
  const value = readJson(text, file);
  if (!isObject(value) || value.kind !== "toolfit-lock") {
    throw invalidLock("The file is not a toolfit lock", { file });
  }
  assertReadable(value, "lock", () => locate(text, ["version"], file));
  const { checksum, ...lock } = value;
  if (checksum !== checksumOf(lock)) {
    throw new ToolfitError("The lock was edited: its checksum does not match", {
      code: "lock-edited",
      remedy: `${RELOCK}. To change a tool's class, use "effects" in toolfit.json`,
      file,
    });
  }
  const fault = faultIn(value, lockShape);
  if (fault === undefined) return lock as unknown as Lock;
  throw invalidLock(fault.message, locate(text, fault.path, file));
}

/** Reads the file that should hold the lock of `server`, and no other server's. */
export function parseServerLock(text: string, server: string, file: string): Lock {
  const lock = parseLock(text, { file });
  if (lock.server === server) return lock;
  const message = `The file is the lock of ${quoted(lock.server)}, not of ${quoted(server)}`;
  throw invalidLock(message, { file });
}

function invalidLock(message: string, place: Location): ToolfitError {
  return new ToolfitError(message, { code: "invalid-lock", remedy: RELOCK, ...place });
}

function readJson(text: string, file?: string): unknown {
  try {
    return parseJsonc(text, file);
  } catch (error) {
    const remedy = "Take one side (git checkout --ours or --theirs), then run toolfit sync";
    assertMerged(text, "lock-conflict", remedy, file);
    const { message, line, column } = error as ToolfitError;
    throw invalidLock(message, { file, line, column });
  }
}

// Of the values and not of the bytes, so that git's line ends and a formatter do not count.
function checksumOf(content: object): string {
  return hashText(JSON.stringify(content));
}
