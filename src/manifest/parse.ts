import { checkOptions, isPlain, TEXT, wrongArgument } from "./arguments.ts";
import { splitByServer } from "./by-server.ts";
import { asServed, toMcpForm } from "./dialects.ts";
import { readDocuments } from "./documents.ts";
import { ToolfitError } from "./errors.ts";
import { assertNoServerDescription, assertUnwrapped } from "./formats.ts";
import { asObject, isObject, type JsonObject, withoutAbsent } from "./json.ts";
import { assertShallow, LIMITS } from "./limits.ts";
import { findPages, hasCursor, joinPages, resultOf, spreadDocuments } from "./pages.ts";
import { listSome } from "./text.ts";
import { isTool } from "./tool.ts";
import type { Manifest, ManifestInput, ServerInfo } from "./types.ts";

/** What is known of a text apart from its content. */
export interface ParseOptions {
  /** The file that it came from: named in errors, and the server's name if it states none. */
  file?: string;
  /** The server's name, whatever the text says. Of several servers' lists, it picks one. */
  server?: string;
}

/**
 * Reads a saved tool list: an array of tools, a `tools/list` result or reply, several pages of
 * them, or a pack. Comments, code fences, event streams and log lines around it are accepted.
 *
 * @throws {ToolfitError} When the text is damaged, ambiguous or holds no tool list.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { parseManifest } from "@toolfit/toolfit";
 *
 * const reply = '{"jsonrpc": "2.0", "id": 1, "result": {"tools": [{"name": "list_notes"}]}}';
 * const manifest = parseManifest(reply, { file: "notes.json" });
 * assert.deepEqual(manifest, { server: "notes", tools: [{ name: "list_notes" }] });
 * ```
 */
export function parseManifest(text: string, options: ParseOptions = {}): Manifest {
  checkOptions(options, { file: TEXT, server: TEXT });
  const { packed, ...manifest } = manifestFrom(readDocuments(text, options.file), options);
  // Not enumerable, so that a caller who saves or compares the manifest sees only the list.
  return packed ? Object.defineProperty(manifest, "packed", { value: packed }) : manifest;
}

/**
 * Reads a file that may hold the lists of several servers, keyed or labelled by their names.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { parseManifests } from "@toolfit/toolfit";
 *
 * const tools = [{ name: "search", inputSchema: { type: "object" } }];
 * const manifests = parseManifests(JSON.stringify({ notes: tools, mail: { tools } }));
 * assert.deepEqual(manifests.map(({ server }) => server), ["notes", "mail"]);
 * ```
 */
export function parseManifests(text: string, options: { file?: string } = {}): Manifest[] {
  checkOptions(options, { file: TEXT });
  return manifestsByServer(readDocuments(text, options.file), options.file) ??
    [parseManifest(text, options)];
}

/** Each server's manifest, where a file's documents key or label their lists by server. */
export function manifestsByServer(
  documents: readonly unknown[],
  file?: string,
): Manifest[] | undefined {
  return splitByServer(documents)?.map(([server, own]) => oneManifest(own, { file, server }));
}

/** Any tool list that the library takes, as a manifest. A manifest is returned as it is. */
export function toManifest(input: ManifestInput): Manifest {
  if (!Array.isArray(input) && !isPlain(input)) {
    throw wrongArgument(
      "a tool list",
      input,
      "Pass a manifest, an array of tools or a tools/list result. parseManifest reads one from text",
    );
  }
  assertShallow(input);
  return isManifest(input) ? input : manifestFrom([input], {});
}

/** The manifest in a file's parsed documents. */
export function manifestFrom(parsed: readonly unknown[], { file, server }: ParseOptions): Manifest {
  const all = manifestsByServer(parsed, file);
  if (all === undefined) return oneManifest(parsed, { file, server });
  const picked = all.length === 1 ? all[0] : all.find((one) => one.server === server);
  if (picked !== undefined) return { ...picked, server: server ?? picked.server };
  const names = listSome(
    all.map(({ server }) => server),
    10,
    (one) => JSON.stringify(one.slice(0, 80)),
  );
  throw new ToolfitError(
    `Cannot tell which tools are meant: the input holds the tool lists of several servers: ${names}`,
    {
      code: "ambiguous-tool-list",
      remedy: "Save each tool list in a file of its own. In the library, use parseManifests",
      file,
    },
  );
}

function oneManifest(parsed: readonly unknown[], { file, server }: ParseOptions): Manifest {
  const documents = spreadDocuments(parsed);
  assertNoServerDescription(documents[0], file);
  const pages = findPages(documents, file);
  const asSent = pages[0].kind === "toolfit-pack";
  const isLock = pages[0].kind === "toolfit-lock";
  const joined = joinPages(pages, file)
    .map((entry) =>
      isLock && isObject(entry) ? entry.definition : asSent ? entry : toMcpForm(entry)
    );
  const entries = asSent || isLock || isFromServer(pages[0]) ? joined : asServed(joined);
  assertUnwrapped(entries, file);
  // A saved session holds the handshake too, and with it the server's name and instructions.
  const results = documents.map(resultOf).filter(isObject);
  const about: JsonObject = {
    ...results.find((result) => isObject(result.serverInfo)),
    ...pages[0],
  };
  const serverInfo = serverInfoOf(about.serverInfo);
  const incomplete = hasCursor(pages[pages.length - 1])
    ? "the last page still has a nextCursor, so more tools follow"
    : textOf(about.incomplete);
  const stated = textOf(about.server) ?? textOf(about.serverName) ??
    serverInfoOf(about.server)?.name ?? serverInfo?.name;
  return withoutAbsent({
    server: server ?? (stated || stemOf(file) || "server"),
    serverInfo,
    protocolVersion: textOf(about.protocolVersion),
    instructions: textOf(about.instructions),
    incomplete,
    packed: asSent ? packedFrom(pages[0]) : undefined,
    ...sortEntries(entries, file),
  });
}

function packedFrom({ fingerprints, classes, overrides }: JsonObject): Manifest["packed"] {
  const overridden = asObject(asObject(overrides).effects);
  const effects = Object.entries(asObject(classes))
    .filter(([name]) => !Object.hasOwn(overridden, name))
    .map(([name, saved]) => [name, asObject(saved).effect]);
  return {
    names: Object.keys(asObject(asObject(fingerprints).tools)),
    effects: Object.fromEntries(effects),
  };
}

/** A manifest as it is saved: every entry back in its place, so that reading it gives the same. */
export function toSavedForm({ tools, unnamed = [], packed: _, ...about }: Manifest): JsonObject {
  const byIndex = new Map(unnamed.map(({ index, entry }) => [index, entry]));
  let named = 0;
  const entryAt = (_: unknown, index: number): unknown =>
    byIndex.has(index) ? byIndex.get(index) : tools[named++];
  return { ...about, tools: Array.from({ length: tools.length + unnamed.length }, entryAt) };
}

/** Parts the entries of a list into its tools and what cannot be listed. */
export function sortEntries(
  entries: readonly unknown[],
  file?: string,
): Pick<Manifest, "tools" | "unnamed"> {
  if (entries.length > LIMITS.tools) {
    throw new ToolfitError(`${entries.length} tools are more than the limit of ${LIMITS.tools}`, {
      code: "too-many-tools",
      remedy: "Split the list by server",
      file,
    });
  }
  const unnamed = entries.flatMap((entry, index) => isTool(entry) ? [] : [{ index, entry }]);
  return { tools: entries.filter(isTool), ...(unnamed.length > 0 ? { unnamed } : {}) };
}

function isManifest(input: unknown): input is Manifest {
  return isObject(input) && typeof input.server === "string" && Array.isArray(input.tools) &&
    input.tools.every(isTool) && (input.nextCursor ?? input.next_cursor) === undefined &&
    input.kind !== "toolfit-pack" && input.kind !== "toolfit-lock" &&
    input.encoding === undefined &&
    input.instructions === textOf(input.instructions) &&
    Array.isArray(input.unnamed ?? []) && (isFromServer(input) || isServed(input.tools));
}

/** A list that toolfit took from a server is as it was sent, so a null in it is the server's. */
function isFromServer({ server, protocolVersion, packed }: JsonObject): boolean {
  return packed !== undefined || typeof server === "string" && typeof protocolVersion === "string";
}

function isServed(tools: readonly unknown[]): boolean {
  return asServed(tools.map(toMcpForm)).every((tool, index) => tool === tools[index]);
}

function serverInfoOf(value: unknown): ServerInfo | undefined {
  if (!isObject(value)) return undefined;
  return withoutAbsent({ name: textOf(value.name), version: textOf(value.version) });
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

function stemOf(file: string = ""): string {
  return file.replace(/^.*[\\/]/s, "").replace(/\.[a-z][a-z0-9]*$/i, "");
}
