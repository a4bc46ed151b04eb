import { checkArgument } from "../manifest/arguments.ts";
import { oneOf, ToolfitError } from "../manifest/errors.ts";
import { formatJson } from "../manifest/json.ts";
import { checkPackArgument } from "../pack/claim.ts";
import type { Pack } from "../pack/types.ts";
import { filtersFor } from "./export-names.ts";
import { settingsJson } from "./filter.ts";
import { CLIENTS } from "./registry.ts";
import { agentSdkExport, connectorExport } from "./sdks/anthropic.ts";
import { pythonExport, responsesExport, typescriptExport } from "./sdks/openai.ts";
import type { Client, PackExport, ToolFilter } from "./types.ts";

export type { PackExport };

/** Everything that a pack can be exported as. */
export const EXPORT_FORMATS = [
  "allowlist",
  "python",
  "typescript",
  "openai-responses",
  "anthropic",
  "claude-agent-sdk",
  "claude-code",
  "codex",
  "copilot-agent",
  "copilot-cli",
  "gemini",
  "kiro",
  "opencode",
  "roo",
  "vscode",
  "zed",
] as const;

/** One of {@linkcode EXPORT_FORMATS}. */
export type ExportFormat = typeof EXPORT_FORMATS[number];

const SDKS: Partial<Record<ExportFormat, (filters: readonly ToolFilter[]) => PackExport>> = {
  python: pythonExport,
  typescript: typescriptExport,
  "openai-responses": responsesExport,
  anthropic: connectorExport,
  "claude-agent-sdk": agentSdkExport,
};

/** The limits of every filter. */
export const BY_NAME_NOTE: string =
  "The client enforces this filter by tool name, and how it does so varies by version: check the " +
  "tools that it lists. Only `toolfit serve` blocks a kept tool whose definition changes";

/**
 * Writes a pack as the filter that hides the server's other tools in a client or an SDK.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createPack, exportPack } from "@toolfit/toolfit";
 *
 * const tools = [{ name: "list_notes" }, { name: "delete_note" }];
 * const pack = createPack({ server: "notes", tools }, { risk: "low" });
 * const { text } = exportPack(pack, "claude-code");
 * assert.deepEqual(JSON.parse(text), { permissions: { deny: ["mcp__notes__delete_note"] } });
 * ```
 */
export function exportPack(pack: Pack, format: ExportFormat): PackExport {
  return exportPacks([pack], format);
}

/**
 * Writes the packs of several servers as one document.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { createPack, exportPacks } from "@toolfit/toolfit";
 *
 * const packs = ["a", "b"].map((server) => createPack({ server, tools: [{ name: "get_time" }] }));
 * const { text } = exportPacks(packs, "allowlist");
 * assert.deepEqual(JSON.parse(text), { a: ["get_time"], b: ["get_time"] });
 * ```
 */
export function exportPacks(packs: readonly Pack[], format: ExportFormat): PackExport {
  checkArgument("the packs", packs, ["an array of packs. exportPack takes one", Array.isArray]);
  packs.forEach(checkPackArgument);
  const id = toExportFormat(format) === "claude-agent-sdk" ? "claude-code" : format;
  const client = CLIENTS.find((client) => client.id === id);
  const { filters, notes: merged } = filtersFor(packs, client?.id);
  if (format === "allowlist") {
    const keyed = Object.fromEntries(filters.map(({ server, kept }) => [server, kept]));
    return { text: formatJson(filters.length === 1 ? filters[0].kept : keyed), notes: [] };
  }
  const { text, notes } = SDKS[format]?.(filters) ?? clientExport(client!, filters);
  const empty = filters.filter(({ kept }) => kept.length === 0)
    .map(({ server }) => `The pack of ${server} keeps no tool, so this hides them all`);
  const unsure = client === undefined ? [] : packs
    .filter(({ source }) => source?.config === undefined)
    .map(({ server }) =>
      `This applies only to a server that the client calls ${server}: check that name`
    );
  return { text, notes: [...new Set([...notes, ...merged, ...unsure, ...empty, BY_NAME_NOTE])] };
}

/** Returns `name` if it is an export format. For a client with no filter, says what works. */
export function toExportFormat(name: string): ExportFormat {
  const client = CLIENTS.find(({ id }) => id === name);
  if (client === undefined || client.filter || client.export) {
    return oneOf("--format", name, EXPORT_FORMATS);
  }
  throw new ToolfitError(`${client.title} has no setting in a file that hides a tool`, {
    code: "no-filter",
    remedy: "Run `toolfit pack <its config> --apply`, which puts `toolfit serve` in front",
  });
}

function clientExport(client: Client, filters: readonly ToolFilter[]): PackExport {
  if (client.export !== undefined) return client.export(filters);
  const { plan, destination, lists, exportNote } = client.filter!;
  const servers = filters.map(({ server }) => server);
  const plans = filters.map((filter) =>
    plan(filter, { entry: ["mcpServers", filter.server], document: {}, servers })
  );
  const inEntry = ({ server, config = destination }: ToolFilter): string =>
    `Merge this into the existing entry of ${server}, in ${config}. In another file it is ignored, or replaces the server`;
  const where = lists === undefined ? [`Merge this into ${destination}`] : filters.map(inEntry);
  return {
    text: settingsJson(plans.map(({ setting }) => setting)),
    notes: [where, exportNote ?? [], ...plans.map(({ notes }) => notes)].flat(),
  };
}
