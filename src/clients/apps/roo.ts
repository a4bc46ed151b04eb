import { listFilter } from "../filter.ts";
import { applicationFolder } from "../paths.ts";
import type { Client } from "../types.ts";

export const roo: Client = {
  id: "roo",
  title: "Roo Code",
  pathPattern: /\/(\.roo\/mcp|[^/]*\.roo-cline\/settings\/mcp_settings)\.json$/,
  projectFiles: [".roo/mcp.json"],
  userFiles: (host) => [
    `${applicationFolder(host)}/Code/User/globalStorage/*.roo-cline/settings/mcp_settings.json`,
  ],
  rejectedSyntax: ["comments", "trailing commas"],
  types: { stdio: "stdio", "streamable-http": "http", sse: "sse" },
  supportedKeys: ["cwd", "disabled", "disabledTools"],
  variables: ["${env:VAR}", "${workspaceFolder}"],
  filter: listFilter("Roo Code", ".roo/mcp.json", { deny: "disabledTools" }),
};
