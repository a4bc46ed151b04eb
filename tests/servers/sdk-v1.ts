// A stdio server on the first major version of the official SDK.

import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "sdk-v1", version: "1.0.0" }, { instructions: "Be brief." });
server.registerTool(
  "get_greeting",
  { description: "Returns a greeting.", annotations: { readOnlyHint: true } },
  () => ({ content: [{ type: "text", text: "hello" }] }),
);
await server.connect(new StdioServerTransport());
