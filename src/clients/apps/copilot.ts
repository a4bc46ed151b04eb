import { stringsAt } from "../document.ts";
import type { Places } from "../paths.ts";
import type { Client } from "../types.ts";

export const copilotCli: Client = {
  id: "copilot-cli",
  title: "Copilot CLI",
  pathPattern: /\/(\.github\/mcp|\.copilot\/mcp-config)\.json$/,
  projectFiles: [".mcp.json", ".github/mcp.json"],
  userFiles: (places) => [`${folderOf(places)}/mcp-config.json`],
  roots: ({ document }) => [document.mcpServers === undefined ? [] : ["mcpServers"]],
  types: { stdio: "stdio", local: "stdio", http: "http", sse: "sse" },
  untypedUrl: "auto",
  honours: ["cwd", "tools"],
  variables: ["${VAR}"],
  switchedOff({ context, readOther }) {
    const { home } = context;
    const files = home === undefined ? [] : ["settings.json", "config.json"]
      .map((name) => readOther(`${folderOf({ ...context, home })}/${name}`));
    const names = new Set(files.flatMap((file) => stringsAt(file, ["disabledMcpServers"])));
    return (name) => names.has(name);
  },
};

/** Its config lives in a repository's web settings, so a saved copy is read with `--client`. */
export const copilotAgent: Client = {
  id: "copilot-agent",
  title: "Copilot coding agent",
  types: copilotCli.types,
  honours: ["tools"],
  variables: ["${VAR}", "$VAR"],
};

function folderOf({ home, env }: Places & { home: string }): string {
  return env("COPILOT_HOME") || `${home}/.copilot`;
}
