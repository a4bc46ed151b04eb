import { difference } from "../../manifest/collections.ts";
import { valueAt } from "../document.ts";
import { applicationFolder } from "../paths.ts";
import { assertNoWildcard, collisionNotes } from "../filter.ts";
import { asciiLiteral } from "../literals.ts";
import type { Client } from "../types.ts";

export const vscode: Client = {
  id: "vscode",
  title: "VS Code",
  pathPattern: /\/(\.vscode|Code[^/]*\/User(\/profiles\/[^/]+)?)\/mcp\.json$/,
  projectFiles: [".vscode/mcp.json", ".mcp.json"],
  userFiles: (host) => [`${applicationFolder(host)}/Code/User/mcp.json`],
  inSharedFile: (document, path) =>
    /\/(\.mcp|mcp-config)\.json$/.test(path) && document.servers === undefined
      ? { roots: () => [["mcpServers"]], supportedKeys: ["cwd"], variables: ["${VAR}"] }
      : undefined,
  roots({ document }) {
    // Earlier releases kept servers in settings.json.
    return [valueAt(document, ["mcp", "servers"]) === undefined ? ["servers"] : ["mcp", "servers"]];
  },
  types: { stdio: "stdio", http: "auto", sse: "sse" },
  untypedUrl: "auto",
  supportedKeys: ["cwd", "envFile"],
  variables: ["${env:VAR}", "${input:id}", "${workspaceFolder}"],
  export(filters) {
    for (const filter of filters) assertNoWildcard(filter, "VS Code");
    const names = filters.flatMap(({ server, kept, dropped }) => {
      const hidden = new Set(dropped.map((name) => referenceOf(server, name)));
      return [...difference(new Set(kept.map((name) => referenceOf(server, name))), hidden)];
    });
    const tools = names.map((name) => `\n  - ${asciiLiteral(name)}`).join("") || " []";
    return {
      text: `---\ndescription: Uses only the tools of a toolfit pack\ntools:${tools}\n---\n`,
      notes: [
        "Save this as .github/agents/<name>.agent.md. It applies only while that agent is chosen",
        "It hides the built-in tools too: add those that the agent needs to the list",
        ...filters.flatMap((filter) =>
          collisionNotes(filter, (name) => referenceOf(filter.server, name))
        ),
      ],
    };
  },
};

/** How an agent's file names a tool. */
function referenceOf(server: string, tool: string): string {
  return `${server.toLowerCase().replace(/\s+/g, "-")}/${tool.replaceAll(".", "_")}`;
}
