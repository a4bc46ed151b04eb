// Servers that a user would expect to be found, and that are not.
import { attempt } from "../manifest/errors.ts";
import { userFilesOf } from "./config.ts";
import { matchingPaths, readAt, resolvePath, samePath } from "./paths.ts";
import { clientById, GENERIC, READERS, usualFile } from "./registry.ts";
import type { Client, ClientConfig, DiscoveryContext } from "./types.ts";

/** The folders that are a client's, in a project and in the home folder. */
const FOLDERS = new Map([
  [".claude", "claude-code"],
  [".config/claude", "claude-code"],
  [".copilot", "copilot-cli"],
  [".kiro", "kiro"],
  ...["cline", "codex", "cursor", "devin", "gemini", "opencode", "roo", "vscode", "windsurf", "zed"]
    .map((id) => [`.${id}`, id] as const),
]);
const CONFIG_NAME = /^\.?(?:.*mcp.*|settings.*|config|claude.*|opencode)\.(jsonc?|toml)$/i;
const SAMPLE = /example|sample|template/i;
const PLUGIN_FOLDERS = [
  ["codex", ".codex/plugins/cache"],
  ["copilot-cli", ".copilot/installed-plugins"],
  ["cursor", ".cursor/plugins"],
];
const PLUGINS_UNREAD = "These plugins are not read. Name a plugin's plugin.json as the source";
const ROOT_KEY =
  /"(mcpServers|servers|context_servers|mcp_servers|mcp)"\s*:\s*\{|^\[mcp_servers\./m;
const SERVER_KEY = /\b(command|url|httpUrl|serverUrl)"?\s*[:=]/;

/** A warning for each file with servers that its client passes over, and for plugins that we do. */
export function unreadConfigs(
  context: DiscoveryContext,
  projectFolders: readonly string[],
  user: boolean,
): ClientConfig[] {
  const home = user && context.home !== undefined ? resolvePath(context, context.home) : undefined;
  const places = projectFolders.filter((folder) => !samePath(context, folder, context.home ?? "/"));
  const known = READERS.flatMap((client) => [
    ...places.flatMap((place) => (client.projectFiles ?? []).map((name) => `${place}/${name}`)),
    ...userFilesOf(client, context),
  ]);
  const misplacedIn = (place: string, folder: string, client?: Client): ClientConfig[] =>
    matchingPaths(context, resolvePath(context, `${folder}/*`, place)).flatMap((path) => {
      const name = path.split("/").at(-1)!;
      const isCandidate = CONFIG_NAME.test(name) && !SAMPLE.test(name) &&
        (client !== undefined || /mcp|claude/i.test(name));
      if (!isCandidate || known.some((file) => samePath(context, file, path))) return [];
      if (!holdsServers(context, path)) return [];
      const inProject = place !== home;
      const right = client &&
        (inProject && usualFile(client) || userFilesOf(client, context)[0] || "its config");
      const warning = client === undefined
        ? "No client looks for servers in this file by itself. To read it, name it as the source"
        : `${client.title} does not look for servers in this file: move them to ${right}`;
      return [warningOnly(client ?? GENERIC, path, inProject, warning)];
    });
  const plugins = PLUGIN_FOLDERS
    .filter(([, folder]) => home && matchingPaths(context, `${home}/${folder}/*`).length > 0)
    .map(([id, folder]) => warningOnly(clientById(id), `${home}/${folder}`, false, PLUGINS_UNREAD));
  return [
    ...places.flatMap((place) => misplacedIn(place, ".")),
    ...[...places, ...home === undefined ? [] : [home]].flatMap((place) =>
      [...FOLDERS].flatMap(([folder, id]) => misplacedIn(place, folder, clientById(id)))
    ),
    ...plugins,
  ].filter(({ client }) => (context.client ?? client) === client);
}

/** A config that is only warned of. */
export function warningOnly(
  { id }: Client,
  file: string,
  inProject: boolean,
  warning: string,
): ClientConfig {
  return { client: id, file, inProject, entries: [], warnings: [warning] };
}

/** Whether a JSON or TOML file seems to list servers. One that cannot be read does not. */
export function holdsServers(context: DiscoveryContext, path: string): boolean {
  const text = attempt(() => readAt(context, path));
  return typeof text === "string" && ROOT_KEY.test(text) && SERVER_KEY.test(text);
}
