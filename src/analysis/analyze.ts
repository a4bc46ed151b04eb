import { checkArgument, checkOptions, type Shape } from "../manifest/arguments.ts";
import { isObject } from "../manifest/json.ts";
import { toManifest } from "../manifest/parse.ts";
import { isTool } from "../manifest/tool.ts";
import type { ManifestInput } from "../manifest/types.ts";
import { Analyzer } from "./analyzer.ts";
import { ANALYZE_OPTIONS, SERVERS_OPTIONS } from "./options.ts";
import type {
  Analysis,
  AnalyzeOptions,
  MultiAnalysis,
  ServerFailure,
  ServersOptions,
} from "./types.ts";

const SERVERS: Shape = [
  "an array with a tool list for each server. analyze takes a single list",
  (value) => Array.isArray(value) && !value.some((entry) => isTool(entry) && !("tools" in entry)),
];

/**
 * Measures and classifies a server's tools, checks them, and chooses a pack for a task.
 *
 * @throws {ToolfitError} When an option or its value is unknown, or the input is no tool list.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { analyze } from "@toolfit/toolfit";
 *
 * const tools = [
 *   { name: "search_notes", description: "Finds notes by their text." },
 *   { name: "delete_note", description: "Deletes a note for good." },
 * ];
 * const analysis = analyze(tools, { task: "find my notes about the trip" });
 * const kept = analysis.tools.filter((tool) => tool.selected);
 * assert.deepEqual(kept.map((tool) => tool.name), ["search_notes"]);
 * assert.ok(analysis.summary.savingsPercent > 0);
 * ```
 */
export function analyze(manifest: ManifestInput, options: AnalyzeOptions = {}): Analysis {
  checkOptions(options, ANALYZE_OPTIONS);
  return new Analyzer([toManifest(manifest)], options).analyze(options).servers[0];
}

/**
 * Analyzes several servers for one task. Their tools compete with each other, and `maxTokens` and
 * `maxTools` limit the total. A failure in the list is passed through, in its place.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { analyzeServers } from "@toolfit/toolfit";
 *
 * const { summary } = analyzeServers([
 *   { server: "notes", tools: [{ name: "search_notes" }] },
 *   { server: "billing", tools: [{ name: "refund_payment" }] },
 * ], { task: "search my notes" });
 * assert.equal(summary.allTools, 2);
 * assert.equal(summary.selectedCount, 1);
 * ```
 */
export function analyzeServers(
  servers: readonly (ManifestInput | ServerFailure)[],
  options: ServersOptions = {},
): MultiAnalysis {
  checkArgument("the servers", servers, SERVERS);
  checkOptions(options, SERVERS_OPTIONS);
  return analyzeGroups(servers, options);
}

/** {@linkcode analyzeServers}, where only the servers of one of `groups` are used together. */
export function analyzeGroups(
  servers: readonly (ManifestInput | ServerFailure)[],
  options: ServersOptions,
  groups?: readonly (readonly string[])[],
): MultiAnalysis {
  const manifests = servers.flatMap((server) => isFailure(server) ? [] : [toManifest(server)]);
  const result = new Analyzer(manifests, options).analyze(options, groups);
  let next = 0;
  return {
    ...result,
    servers: servers.map((server) => isFailure(server) ? server : result.servers[next++]),
  };
}

/** Whether an entry stands for a server that could not be listed. */
export function isFailure(server: unknown): server is ServerFailure {
  return isObject(server) && typeof server.error === "string";
}
