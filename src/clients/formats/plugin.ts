// A plugin of Claude Code, Codex, Copilot or Cursor. They share one layout.
import { attempt, ToolfitError } from "../../manifest/errors.ts";
import { asObject, isObject, type JsonObject } from "../../manifest/json.ts";
import { objectAt, parseDocument, textAt } from "../document.ts";
import { invalidEntry } from "../entry.ts";
import { folderOf, isInside, nativePath, resolvePath } from "../paths.ts";
import type { Client, ConfigSource, TranslatedEntry } from "../types.ts";
import { userConfig } from "./user-config.ts";

const MANIFESTS = [
  ".claude-plugin",
  ".codex-plugin",
  ".cursor-plugin",
  ".github/plugin",
  ".plugin",
  ".",
]
  .map((folder) => `${folder}/plugin.json`);
const MANIFEST_FOLDER = /\/(\.(\w+-)?plugin|\.github\/plugin)$/;

export const plugin: Client = {
  id: "plugin",
  title: "Plugin",
  pathPattern: /\/(plugin|\.(\w+-)?plugin\/marketplace)\.json$/,
  roots: ({ document }) => isObject(document.mcpServers) ? [["mcpServers"]] : [],
  types: { stdio: "stdio", local: "stdio", http: "http", "streamable-http": "http", sse: "sse" },
  untypedUrl: "auto",
  supportedKeys: ["cwd", "tools"],
  variables: ["${VAR}", "${env:VAR}", "${workspaceFolder}"],
  translate(source) {
    const { document, context, file } = source;
    if (Array.isArray(document.plugins)) {
      throw invalidEntry(
        "This is a marketplace, which only lists plugins",
        "Name one plugin's plugin.json",
      );
    }
    const root = folderOf(context, file).replace(MANIFEST_FOLDER, "");
    const stated = isObject(document.mcpServers) ? [] : [document.mcpServers ?? []].flat();
    const usual = file.includes(".cursor-plugin") ? "mcp.json" : ".mcp.json";
    return [
      ...stated.flatMap((item) =>
        typeof item === "string"
          ? pointedServers(item, root, source, true)
          : serversIn(item, root, source)
      ),
      ...pointedServers(usual, root, source, false),
    ];
  },
};

/** The value that a client gives one of a plugin's variables, in any file of the plugin. */
export function pluginVariable(
  written: string,
  source: ConfigSource,
  warn: (message: string) => void,
): string | undefined {
  const [name, fallback] = written.split(":-");
  const { context, readOther } = source;
  const [, part] = /^(?:(?:CLAUDE|CODEX|COPILOT|CURSOR)_)?PLUGIN_(ROOT|DATA)$/.exec(name) ?? [];
  const isSetting = name.startsWith("user_config.");
  if (!isSetting && (part === undefined || context.env(name) !== undefined)) return undefined;
  const { root, manifest } = findPlugin(source);
  const installed = installedPlugin(`${root}/`);
  if (isSetting) {
    const settings = installed && readOther(`${installed.plugins}/../settings.json`);
    const saved = installed && objectAt(settings, ["pluginConfigs", installed.id, "options"]);
    return userConfig(name, manifest?.userConfig, context, saved)?.join(",");
  }
  if (manifest === undefined && installed === undefined) {
    if (fallback !== undefined) return undefined;
    warn(`${name} has a value only when this folder is loaded as a plugin`);
  }
  if (part === "ROOT") return nativePath(context, root);
  const id = installed?.id ?? `${textAt(manifest, ["name"]) ?? root.split("/").at(-1)}@inline`;
  const plugins = installed?.plugins ?? (context.home && `${context.home}/.claude/plugins`);
  return plugins && nativePath(context, `${plugins}/data/${id.replace(/[^\w-]/g, "-")}`);
}

/** Which of Claude Code's installed plugins a path, with forward slashes, belongs to. */
export function installedPlugin(
  path: string,
): { plugins: string; name: string; id: string } | undefined {
  const [, plugins, market, name] = /^(.*\/plugins)\/cache\/([^/]+)\/([^/]+)\//.exec(path) ?? [];
  return plugins === undefined ? undefined : { plugins, name, id: `${name}@${market}` };
}

/** The nearest folder around the file that has a plugin's manifest, or else the file's own. */
function findPlugin(
  { context, file, readOther }: ConfigSource,
): { root: string; manifest?: JsonObject } {
  const own = folderOf(context, file).replace(MANIFEST_FOLDER, "");
  for (const root of [".", "..", "../.."].map((up) => resolvePath(context, up, own))) {
    const manifest = MANIFESTS.map((name) => readOther(`${root}/${name}`)).find(({ name }) => name);
    if (manifest !== undefined) return { root, manifest };
  }
  return { root: own };
}

/** The servers of a file that the manifest points to. A bad pointer stops no other server. */
function pointedServers(
  pointer: string,
  root: string,
  source: ConfigSource,
  mustExist: boolean,
): TranslatedEntry[] {
  const { context } = source;
  const path = resolvePath(context, pointer.replace(/^\$\{\w*PLUGIN_ROOT\}/, "."), root);
  const file = nativePath(context, path);
  const servers = attempt(() => {
    if (/\.(mcpb|dxt)$|^https?:/i.test(pointer)) {
      throw invalidEntry(
        "It points to an MCP bundle",
        "Unzip the bundle, and name its manifest.json",
      );
    }
    if (!isInside(context, root, path)) {
      throw invalidEntry("It points out of the plugin's folder", "Move the file into the plugin");
    }
    const text = context.readFile?.(file);
    if (text !== undefined) return serversIn(parseDocument(text, file), root, source);
    if (!mustExist) return [];
    throw invalidEntry(
      `It points to ${file}, which does not exist`,
      "Correct the path: it starts at the plugin's folder",
    );
  });
  return servers instanceof ToolfitError ? [[path.split("/").at(-1)!, () => servers]] : servers;
}

function serversIn(document: unknown, root: string, { context }: ConfigSource): TranslatedEntry[] {
  const all = asObject(document);
  const servers = asObject(all.mcpServers ?? all.mcp_servers ?? all);
  return Object.entries(servers).filter(([name]) => name !== "$schema").map(([name, entry]) => {
    const cwd = textAt(entry, ["cwd"]);
    if (!cwd?.startsWith(".")) return [name, () => entry];
    return [name, () => ({ ...asObject(entry), cwd: resolvePath(context, cwd, root) })];
  });
}
