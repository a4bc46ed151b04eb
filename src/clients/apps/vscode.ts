import { valueAt } from "../document.ts";
import { applicationFolder } from "../paths.ts";
import type { Client } from "../types.ts";

export const vscode: Client = {
  id: "vscode",
  title: "VS Code",
  pathPattern: /\/(\.vscode|Code[^/]*\/User(\/profiles\/[^/]+)?)\/mcp\.json$/,
  projectFiles: [".vscode/mcp.json"],
  userFiles: (places) => [`${applicationFolder(places)}/Code/User/mcp.json`],
  roots({ document, file }) {
    if (file.endsWith(".mcp.json") && document.servers === undefined) return [["mcpServers"]];
    // Earlier releases kept servers in settings.json.
    return [valueAt(document, ["mcp", "servers"]) === undefined ? ["servers"] : ["mcp", "servers"]];
  },
  types: { stdio: "stdio", http: "auto", sse: "sse" },
  untypedUrl: "auto",
  honours: ["cwd", "envFile"],
  variables: ["${env:VAR}", "${input:id}", "${workspaceFolder}"],
};
