// The manifest.json of an MCP bundle: a .mcpb or .dxt file, as Claude Desktop installs it.
import { isObject } from "../../manifest/json.ts";
import { objectAt, textAt, valueAt } from "../document.ts";
import { invalidEntry } from "../entry.ts";
import { folderOf, nativePath } from "../paths.ts";
import type { Client, ConfigSource } from "../types.ts";
import { userConfig } from "./user-config.ts";

const HOME_FOLDERS = new Map([
  ["HOME", ""],
  ["DESKTOP", "/Desktop"],
  ["DOCUMENTS", "/Documents"],
  ["DOWNLOADS", "/Downloads"],
]);

export const bundle: Client = {
  id: "mcpb",
  title: "MCP bundle",
  roots: () => [],
  types: {},
  supportedKeys: ["cwd"],
  variables: ["${VAR}"],
  translate: (source) => [[textAt(source.document, ["name"]) || "server", () => serverOf(source)]],
  ownVariable(name, source) {
    const { context, file } = source;
    if (name === "__dirname") return nativePath(context, folderOf(context, file));
    if (name === "/" || name === "pathSeparator") return nativePath(context, "/");
    const below = HOME_FOLDERS.get(name);
    return below === undefined
      ? settingOf(name, source)?.join(",")
      : context.home && nativePath(context, context.home + below);
  },
};

/** Claude Desktop keeps an installed bundle's settings in a folder beside the bundles. */
export function bundleSettings(manifest: string): string | undefined {
  const [, folder, id] = /^(.*\/Claude Extensions)\/([^/]+)\/manifest\.json$/.exec(manifest) ?? [];
  return folder && `${folder} Settings/${id}.json`;
}

function settingOf(name: string, source: ConfigSource): string[] | undefined {
  const { document, context, file, readOther } = source;
  const settings = bundleSettings(`${folderOf(context, file)}/manifest.json`);
  const declared = objectAt(document, ["user_config"]);
  // A sensitive value is saved encrypted.
  const isSensitive = valueAt(declared, [name.replace(/^user_config\./, ""), "sensitive"]);
  const saved = settings && !isSensitive && readOther(settings).userConfig;
  return userConfig(name, declared, context, saved);
}

function serverOf(source: ConfigSource): Record<string, unknown> {
  const { document, context: { platform } } = source;
  const general = valueAt(document, ["server", "mcp_config"]);
  if (!isObject(general)) {
    const script = textAt(document, ["server", "entry_point"]);
    if (valueAt(document, ["server", "type"]) === "uv" && script !== undefined) {
      return { command: "uv", args: ["run", "--directory", "${__dirname}", script] };
    }
    throw invalidEntry(
      'The bundle has no "server.mcp_config", which says how to start it',
      "Add one, or type the server's command after --",
    );
  }
  const system = platform === "windows" ? "win32" : platform;
  const special = objectAt(general, ["platform_overrides", system]);
  const { command, args = [] } = { ...general, ...special };
  const spread = (word: unknown): unknown =>
    (typeof word === "string" && settingOf(/^\$\{([^{}]*)\}$/.exec(word)?.[1] ?? "", source)) ||
    word;
  return {
    command,
    args: Array.isArray(args) ? args.flatMap(spread) : args,
    env: { ...objectAt(general, ["env"]), ...objectAt(special, ["env"]) },
    cwd: "${__dirname}",
  };
}
