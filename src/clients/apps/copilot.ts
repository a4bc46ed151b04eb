import { stringsAt } from "../document.ts";
import { hasHome, type UserHost } from "../paths.ts";
import { assertNoWildcard, hiddenToolNotes, listFilter, nonEmptyAllowList } from "../filter.ts";
import type { Client, ClientFilter, FilterWriter } from "../types.ts";

export const copilotCli: Client = {
  id: "copilot-cli",
  title: "Copilot CLI",
  pathPattern: /\/(\.github\/mcp|\.copilot\/mcp-config)\.json$/,
  projectFiles: [".mcp.json", ".github/mcp.json"],
  userFiles: (host) => [`${userFolder(host)}/mcp-config.json`],
  roots: ({ document }) => [document.mcpServers === undefined ? [] : ["mcpServers"]],
  types: { stdio: "stdio", local: "stdio", http: "http", sse: "sse" },
  untypedUrl: "auto",
  supportedKeys: ["cwd", "tools"],
  variables: ["${VAR}", "$VAR"],
  disabledServers({ context, readOther }) {
    const files = !hasHome(context) ? [] : ["settings.json", "config.json"]
      .map((name) => readOther(`${userFolder(context)}/${name}`));
    const names = new Set(files.flatMap((file) => stringsAt(file, ["disabledMcpServers"])));
    return (name) => names.has(name);
  },
  filter: toolsFilter("Copilot CLI", ".mcp.json, .github/mcp.json or ~/.copilot/mcp-config.json"),
};

/** Its config lives in a repository's web settings, so a saved copy is read with `--client`. */
export const copilotAgent: Client = {
  id: "copilot-agent",
  title: "Copilot coding agent",
  types: copilotCli.types,
  supportedKeys: ["tools"],
  variables: ["${VAR}", "$VAR"],
  entryWarnings(entry) {
    const missing = ["type", "tools"].filter((key) => entry[key] === undefined);
    const used = JSON.stringify([entry.env, entry.headers]).matchAll(/\$\{(\w+)/g);
    const unseen = new Set(
      Array.from(used, ([, name]) => name).filter((name) => !name.startsWith("COPILOT_MCP_")),
    );
    return [
      ...missing.map((key) => `Copilot coding agent requires "${key}"`),
      ...[...unseen].map((name) =>
        `Copilot coding agent does not get ${name}: a name must begin with COPILOT_MCP_`
      ),
    ];
  },
  filter: toolsFilter(
    "Copilot coding agent",
    "the MCP configuration in the repository's Copilot settings",
    ["The coding agent runs every listed tool without asking"],
  ),
};

/** Copilot CLI's filter for an entry that is also another client's. It only ever narrows. */
export const sharedToolsFilter: FilterWriter = {
  plan(filter, target) {
    const { hides, plan } = copilotCli.filter!;
    const isHidden = hides(filter.server, target);
    const kept = filter.kept.filter((name) => !isHidden(name));
    const notes = hiddenToolNotes(
      filter.kept.filter(isHidden),
      `in Copilot CLI by the entry's own "tools"`,
    );
    return { setting: plan({ ...filter, kept }, target).setting, notes };
  },
};

function userFolder({ home, env }: UserHost): string {
  return env("COPILOT_HOME") || `${home}/.copilot`;
}

function toolsFilter(title: string, destination: string, notes: string[] = []): ClientFilter {
  const filter = listFilter(title, destination, { allow: "tools" }, (left) => {
    assertNoWildcard(left, "Copilot");
    return nonEmptyAllowList(left);
  });
  return {
    ...filter,
    plan(...args) {
      const planned = filter.plan(...args);
      return { ...planned, notes: [...notes, ...planned.notes] };
    },
  };
}
