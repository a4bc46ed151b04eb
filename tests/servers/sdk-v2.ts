// A server on the second major version of the official SDK. Run as a program it serves stdio, and
// speaks only 2026-07-28 unless its argument is `both`.

import { createMcpHandler, fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type HttpServer, serveOnLoopback } from "./http.ts";

function createServer(announce?: () => void): McpServer {
  const server = new McpServer({ name: "sdk-v2", version: "2.0.0" }, { instructions: "Be brief." });
  const text = (text: string) => ({ content: [{ type: "text" as const, text }] });
  const annotations = { readOnlyHint: true };
  const properties = { text: { type: "string", "x-mcp-header": "Text" } } as const;
  server.registerTool("echo", {
    description: "Returns the text that it is given.",
    inputSchema: fromJsonSchema<{ text?: string }>({ type: "object", properties }),
    annotations,
  }, (input) => text(input.text ?? ""));
  server.registerTool("change", { description: "Announces a new tool list.", annotations }, () => {
    if (announce) announce();
    else server.sendToolListChanged();
    return text("changed");
  });
  server.registerTool(
    "ask",
    { description: "Returns the client's roots.", annotations },
    (call) => {
      const answers = call.mcpReq.inputResponses;
      if (answers !== undefined) return text(JSON.stringify(answers.roots));
      return { resultType: "input_required", inputRequests: { roots: { method: "roots/list" } } };
    },
  );
  return server;
}

/** The same server over Streamable HTTP, inside the test's process. */
export function serveSdkV2(eras: "modern" | "both" = "modern"): HttpServer {
  const handler = createMcpHandler(() => createServer(() => handler.notify.toolsChanged()), {
    legacy: eras === "both" ? "stateless" : "reject",
  }) as ReturnType<typeof createMcpHandler>;
  return serveOnLoopback((request) => handler.fetch(request), () => handler.close());
}

if (import.meta.main) {
  serveStdio(() => createServer(), { legacy: Deno.args[0] === "both" ? "serve" : "reject" });
}
