import { oneOf } from "../manifest/errors.ts";
import { isBundleManifest, registryEntryOf } from "../manifest/formats.ts";
import { isObject, type JsonObject } from "../manifest/json.ts";
import { claudeCode } from "./apps/claude-code.ts";
import { claudeDesktop } from "./apps/claude-desktop.ts";
import { cline } from "./apps/cline.ts";
import { codex } from "./apps/codex.ts";
import { continueDev } from "./apps/continue.ts";
import { copilotAgent, copilotCli } from "./apps/copilot.ts";
import { cursor } from "./apps/cursor.ts";
import { devin } from "./apps/devin.ts";
import { gemini } from "./apps/gemini.ts";
import { goose } from "./apps/goose.ts";
import { kiro } from "./apps/kiro.ts";
import { opencode } from "./apps/opencode.ts";
import { roo } from "./apps/roo.ts";
import { vscode } from "./apps/vscode.ts";
import { windsurf } from "./apps/windsurf.ts";
import { zed } from "./apps/zed.ts";
import { objectAt } from "./document.ts";
import { bundle } from "./formats/bundle.ts";
import { plugin } from "./formats/plugin.ts";
import { serverJson } from "./formats/server-json.ts";
import type { Client } from "./types.ts";

/** Every client whose config toolfit can edit, in the order in which their files are discovered. */
export const CLIENTS: readonly Client[] = [
  claudeCode,
  cursor,
  vscode,
  codex,
  gemini,
  copilotCli,
  copilotAgent,
  opencode,
  zed,
  kiro,
  claudeDesktop,
  windsurf,
  cline,
  roo,
  devin,
];

/** Those, and the clients and formats whose files toolfit reads and does not write. */
export const READERS: readonly Client[] = [
  ...CLIENTS,
  continueDev,
  goose,
  plugin,
  bundle,
  serverJson,
];

/** For an `mcpServers` file of an unknown client: accepts every syntax that is unambiguous. */
export const GENERIC: Client = {
  id: "generic",
  title: "toolfit",
  types: {
    stdio: "stdio",
    local: "stdio",
    http: "http",
    "streamable-http": "http",
    streamable_http: "http",
    streamableHttp: "http",
    remote: "auto",
    sse: "sse",
  },
  untypedUrl: "auto",
  urlKeys: ["httpUrl", "serverUrl", "url"],
  layout: cline.layout,
  typeKeys: cline.typeKeys,
  supportedKeys: [...new Set(CLIENTS.flatMap(({ supportedKeys }) => supportedKeys))],
  variables: ["${VAR}", "${env:VAR}", "{env:VAR}", "${input:id}", "${workspaceFolder}"],
};

/** The client with this id. */
export function clientById(id: string): Client {
  const all = [...READERS, GENERIC];
  oneOf("--client", id, all.map((client) => client.id));
  return all.find((client) => client.id === id)!;
}

/** The client that keeps a file at this path. */
export function clientByPath(path: string, document: JsonObject = {}): Client | undefined {
  const client = READERS.find(({ pathPattern }) => pathPattern?.test(path));
  if (client !== claudeCode || !path.endsWith("/.mcp.json")) return client;
  // Three clients share this name. It is Claude Code's unless only another would accept it.
  if (document.mcpServers === undefined && Object.keys(document).length > 0) {
    return clientByShape(document) ?? copilotCli;
  }
  const entries = Object.values(objectAt(document, ["mcpServers"])).filter(isObject);
  return entries.some(({ type }) => type === "local") ? copilotCli : client;
}

/** The ids of the clients that load a config. Several load `.mcp.json`. */
export function clientsOf({ client, file }: { client?: string; file: string }): string[] {
  const path = `/${file.replaceAll("\\", "/")}`;
  const sharing = CLIENTS.filter(({ projectFiles = [] }) =>
    projectFiles.some((name) => path.endsWith(`/${name}`))
  );
  return [client ?? (clientByPath(path) ?? GENERIC).id, ...sharing.map(({ id }) => id)];
}

/** Of the files that a client reads in a project, the one to make. */
export function usualFile({ usualProjectFile, projectFiles }: Client): string | undefined {
  return usualProjectFile ?? projectFiles?.[0];
}

/** The client that a YAML document's root key points to. */
export function clientByYaml(document: JsonObject): Client | undefined {
  if (Array.isArray(document.mcpServers)) return continueDev;
  return document.extensions === undefined ? clientByShape(document) : goose;
}

/** The client that a document's root key points to. */
export function clientByShape(document: JsonObject): Client | undefined {
  if (isBundleManifest(document)) return bundle;
  if (isObject(document.mcpServers)) return GENERIC;
  if (registryEntryOf(document) !== undefined) return serverJson;
  if (isObject(document.mcp_servers)) return codex;
  if (isObject(document.context_servers)) return zed;
  if (isObject(document.servers)) return vscode;
  if (!isObject(document.mcp)) return undefined;
  const nested = Object.values(objectAt(document, ["mcp", "servers"])).filter(isObject);
  const isEditors = nested.some(({ type }) => type !== "local" && type !== "remote");
  return isEditors ? vscode : opencode;
}
