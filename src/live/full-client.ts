import type { ClientHooks } from "./connection.ts";
import { METHOD_NOT_FOUND, type RpcResponse } from "./protocol.ts";

const ANSWERS = new Map<string, RpcResponse>([
  ["roots/list", { result: { roots: [] } }],
  ["elicitation/create", { result: { action: "cancel" } }],
  // MCP's code for a user who declines.
  ["sampling/createMessage", { error: { code: -1, message: "toolfit has no model to ask" } }],
]);

/**
 * A client that declares roots, sampling and elicitation, since some servers offer certain tools
 * only to such a client. It gives nothing when it is asked.
 */
export const FULL_CLIENT: Required<Pick<ClientHooks, "capabilities" | "onRequest">> = {
  capabilities: { roots: { listChanged: true }, sampling: {}, elicitation: { form: {}, url: {} } },
  onRequest: (method) => Promise.resolve(ANSWERS.get(method) ?? { error: METHOD_NOT_FOUND }),
};
