// The parts of JSON-RPC and MCP messages that both the client and the gateway use.
import { asObject, type JsonObject } from "../manifest/json.ts";

export const ErrorCode = {
  ParseError: -32700,
  InvalidRequest: -32600,
  MethodNotFound: -32601,
  InvalidParams: -32602,
  InternalError: -32603,
  HeaderMismatch: -32020,
  MissingCapability: -32021,
  UnsupportedVersion: -32022,
} as const;

/** The keys of `_meta` that the modern revision defines. */
export const META = {
  version: "io.modelcontextprotocol/protocolVersion",
  capabilities: "io.modelcontextprotocol/clientCapabilities",
  client: "io.modelcontextprotocol/clientInfo",
  server: "io.modelcontextprotocol/serverInfo",
  logLevel: "io.modelcontextprotocol/logLevel",
  subscription: "io.modelcontextprotocol/subscriptionId",
} as const;

export type RequestId = string | number;

/** The `error` member of a response. */
export interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

export const METHOD_NOT_FOUND: RpcError = {
  code: ErrorCode.MethodNotFound,
  message: "Method not found",
};

/** What a server may ask of a client, and the capability that the client must have for each. */
export const SERVER_REQUESTS: ReadonlyMap<string, string> = new Map([
  ["roots/list", "roots"],
  ["sampling/createMessage", "sampling"],
  ["elicitation/create", "elicitation"],
]);

/** A response without its id. */
export type RpcResponse = { result: JsonObject } | { error: RpcError };

export function isRequestId(id: unknown): id is RequestId {
  return typeof id === "string" || typeof id === "number";
}

export function notification(method: string, params?: JsonObject): JsonObject {
  return { jsonrpc: "2.0", method, params };
}

export function metaOf(params: unknown): JsonObject {
  return asObject(asObject(params)._meta);
}

/** A copy of `params` with more in its `_meta`. */
export function withMeta(params: JsonObject | undefined, meta: JsonObject): JsonObject {
  return { ...params, _meta: { ...metaOf(params), ...meta } };
}

/** A copy of `params` without these keys in its `_meta`. */
export function withoutMeta(params: JsonObject | undefined, keys: readonly string[]): JsonObject {
  const { _meta, ...rest } = params ?? {};
  const kept = Object.entries(asObject(_meta)).filter(([key]) => !keys.includes(key));
  return kept.length === 0 ? rest : { ...rest, _meta: Object.fromEntries(kept) };
}
