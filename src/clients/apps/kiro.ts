import { listFilter } from "../filter.ts";
import type { Client } from "../types.ts";

export const kiro: Client = {
  id: "kiro",
  title: "Kiro",
  pathPattern: /\/\.kiro\/settings\/mcp\.json$/,
  projectFiles: [".kiro/settings/mcp.json"],
  userFiles: ({ home }) => [`${home}/.kiro/settings/mcp.json`],
  types: {},
  untypedUrl: "auto",
  supportedKeys: ["disabled", "disabledTools"],
  variables: ["${VAR}"],
  filter: listFilter("Kiro", ".kiro/settings/mcp.json", { deny: "disabledTools" }),
};
