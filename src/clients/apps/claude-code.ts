import { type JsonPath, own } from "../../manifest/json.ts";
import { objectAt, stringsAt, textAt, valueAt } from "../document.ts";
import { hasHome, isInside, repositoryRoot, samePath, type UserHost } from "../paths.ts";
import { collisionNotes, denyListNote, hiddenToolNotes, sanitizeName } from "../filter.ts";
import type { Client, ConfigSource, FilterPlan, FilterTarget, ToolFilter } from "../types.ts";
import { sharedToolsFilter } from "./copilot.ts";

export const claudeCode: Client = {
  id: "claude-code",
  title: "Claude Code",
  pathPattern: /\/\.(mcp|claude)\.json$/,
  projectFiles: [".mcp.json"],
  userFiles: (host) => [stateFile(host)],
  installed(context, read, projectFolders) {
    const settings = userSettingsFile(context);
    const folder = context.env("CLAUDE_CODE_PLUGIN_CACHE_DIR") || `${settings}/../plugins`;
    const switches = [...projectFolders.flatMap(settingsFilesIn), settings]
      .map((file) => objectAt(read(file), ["enabledPlugins"]));
    const isHere = (project?: string): boolean =>
      projectFolders.some((folder) => project && samePath(context, folder, project));
    const plugins = objectAt(read(`${folder}/installed_plugins.json`), ["plugins"]);
    return Object.entries(plugins).flatMap(([id, copies]) => {
      // The first version of that file had one copy of a plugin, and no list.
      const copyWith = (fits: (project?: string) => boolean): unknown =>
        [copies].flat().find((copy) => fits(textAt(copy, ["projectPath"])));
      const root = textAt(copyWith(isHere) ?? copyWith((project) => !project), ["installPath"]);
      if (root === undefined) return [];
      const disabled = !switches.map((all) => own(all, id)).find((on) => on !== undefined);
      const file = `${root}/.claude-plugin/plugin.json`;
      return [{ file, otherwise: "{}", client: "plugin", disabled }];
    });
  },
  keepsProjectsInUserFile: true,
  defersTools: true,
  roots: (source) => [
    ...projectKeys(source.document, source).map((key) => [...key, "mcpServers"]),
    ["mcpServers"],
  ],
  rejectedSyntax: ["comments", "trailing commas"],
  types: { stdio: "stdio", http: "http", "streamable-http": "http", sse: "sse" },
  supportedKeys: [],
  variables: ["${VAR}"],
  disabledServers(source) {
    const { context, project, inProject, readOther } = source;
    const state = inProject && hasHome(context) ? readOther(stateFile(context)) : source.document;
    const parts = projectKeys(state, source).map((key) => valueAt(state, key));
    const files = [
      ...settingsFilesIn(project),
      ...hasHome(context) ? [userSettingsFile(context)] : [],
    ];
    const settings = inProject ? [...parts, ...files.map(readOther)] : [];
    const names = new Set([
      ...parts.flatMap((entry) => stringsAt(entry, ["disabledMcpServers"])),
      ...settings.flatMap((entry) => stringsAt(entry, ["disabledMcpjsonServers"])),
    ]);
    return (name) => names.has(name);
  },
  filter: {
    destination: ".claude/settings.json",
    exportNote:
      "Claude Code reads that file only when it starts in that folder. For subfolders, merge it into .claude/settings.local.json at the repository's root too",
    file({ context, project, inProject }, entry) {
      if (entry[0] === "projects") return `${entry[1]}/.claude/settings.local.json`;
      if (!inProject && hasHome(context)) return userSettingsFile(context);
      return `${project}/.claude/settings.json`;
    },
    hides(server, { document }) {
      const denied = new Set(stringsAt(document, ["permissions", "deny"]));
      const hidesAll = denied.has(ruleFor(server)) || denied.has(`${ruleFor(server)}__*`);
      return (tool) => hidesAll || denied.has(ruleFor(server, tool));
    },
    plan,
    extras(source, entry) {
      if (!source.inProject || entry[0] === "projects") return {};
      const file = localSettingsFile(source);
      return {
        "copilot-cli": sharedToolsFilter,
        ...file && { local: { file: () => file, plan } },
      };
    },
  },
};

function plan(filter: ToolFilter, { document, source }: FilterTarget): FilterPlan {
  const { rules, notes } = denyRules(filter);
  const path = ["permissions", "deny"];
  const denied = new Set(stringsAt(document, path));
  const lost = filter.kept.filter((name) => denied.has(ruleFor(filter.server, name)));
  if (source?.inProject) {
    notes.push(
      localSettingsFile(source) === undefined
        ? "Outside a git repository, Claude Code has these rules only when it starts in this folder: --proxy holds in subfolders too"
        : "In a subfolder Claude Code reads only settings.local.json, which is not shared: apply in each clone",
    );
  }
  notes.push(...hiddenToolNotes(lost, "by your own deny rules"));
  return { setting: { path, items: rules }, notes: [denyListNote("Claude Code"), ...notes] };
}

/** Started in a subfolder, it finds .mcp.json above, but no settings except these. */
function localSettingsFile({ context, project }: ConfigSource): string | undefined {
  const root = repositoryRoot({ ...context, cwd: project });
  return root && `${root}/.claude/settings.local.json`;
}

/** A project's settings, the file that wins first. */
function settingsFilesIn(project: string): string[] {
  return [`${project}/.claude/settings.local.json`, `${project}/.claude/settings.json`];
}

function stateFile({ home, env }: UserHost): string {
  return `${env("CLAUDE_CONFIG_DIR") || home}/.claude.json`;
}

/** The user's own settings. */
export function userSettingsFile({ home, env }: UserHost): string {
  return `${env("CLAUDE_CONFIG_DIR") || `${home}/.claude`}/settings.json`;
}

/** The path of this project's part of the state file: the nearest folder that it knows. */
function projectKeys(state: unknown, { context, project }: ConfigSource): JsonPath[] {
  const isAround = (folder: string): boolean =>
    samePath(context, folder, project) ||
    (isInside(context, folder, project) && !samePath(context, folder, context.home ?? "/"));
  const folders = Object.keys(objectAt(state, ["projects"])).filter(isAround);
  return folders.sort((a, b) => b.length - a.length).slice(0, 1).map((key) => ["projects", key]);
}

/** The rules that hide a pack's other tools. Deny beats allow here, so an allow list cannot do it. */
export function denyRules(filter: ToolFilter): { rules: string[]; notes: string[] } {
  const { server, kept, dropped } = filter;
  const rules = kept.length === 0
    ? [ruleFor(server)]
    : dropped.map((name) => ruleFor(server, name));
  return { rules: [...new Set(rules)], notes: collisionNotes(filter) };
}

function ruleFor(...names: string[]): string {
  return ["mcp", ...names.map(sanitizeName)].join("__");
}
