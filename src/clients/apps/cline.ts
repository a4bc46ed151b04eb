import { isObject } from "../../manifest/json.ts";
import { applicationFolder } from "../paths.ts";
import type { Client } from "../types.ts";

const FILE = "settings/cline_mcp_settings.json";

export const cline: Client = {
  id: "cline",
  title: "Cline",
  pathPattern: /\/(cline_mcp_settings|\.cline\/mcp)\.json$/,
  userFiles: (places) => [
    `${places.home}/.cline/data/${FILE}`,
    `${places.home}/.cline/mcp.json`,
    `${applicationFolder(places)}/Code/User/globalStorage/*.claude-dev/${FILE}`,
  ],
  refuses: ["comments", "trailing commas"],
  types: { stdio: "stdio", streamableHttp: "http", http: "http", sse: "sse" },
  untypedUrl: "sse",
  layout: ({ transport }) => isObject(transport) ? { within: "transport" } : {},
  honours: ["cwd", "disabled", "transportType"],
  variables: ["${env:VAR}"],
};
