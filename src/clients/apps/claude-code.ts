import type { JsonPath } from "../../manifest/json.ts";
import { objectAt, stringsAt, valueAt } from "../document.ts";
import { isInside, type Places, samePath } from "../paths.ts";
import type { Client, ConfigSource } from "../types.ts";

export const claudeCode: Client = {
  id: "claude-code",
  title: "Claude Code",
  pathPattern: /\/\.(mcp|claude)\.json$/,
  projectFiles: [".mcp.json"],
  userFiles: (places) => [stateFile(places)],
  keepsProjectsInUserFile: true,
  roots: (source) => [
    ...projectKeys(source.document, source).map((key) => [...key, "mcpServers"]),
    ["mcpServers"],
  ],
  refuses: ["comments", "trailing commas"],
  types: { stdio: "stdio", http: "http", "streamable-http": "http", sse: "sse" },
  honours: [],
  variables: ["${VAR}"],
  switchedOff(source) {
    const { context, project, inProject, readOther } = source;
    const { home } = context;
    const state = !inProject || home === undefined
      ? source.document
      : readOther(stateFile({ ...context, home }));
    const own = projectKeys(state, source).map((key) => valueAt(state, key));
    const settings = !inProject ? [] : [
      ...own,
      readOther(`${project}/.claude/settings.json`),
      readOther(`${project}/.claude/settings.local.json`),
      home === undefined ? {} : readOther(userSettingsFile({ ...context, home })),
    ];
    const names = new Set([
      ...own.flatMap((entry) => stringsAt(entry, ["disabledMcpServers"])),
      ...settings.flatMap((entry) => stringsAt(entry, ["disabledMcpjsonServers"])),
    ]);
    return (name) => names.has(name);
  },
};

function stateFile({ home, env }: Places & { home: string }): string {
  return `${env("CLAUDE_CONFIG_DIR") || home}/.claude.json`;
}

function userSettingsFile({ home, env }: Places & { home: string }): string {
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
