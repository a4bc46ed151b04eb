// The proxy speaks plain JSON-RPC to its client. The SDK's Server would validate each result and
// send its own copy, without unknown fields, and it needs a handler for each method in advance.

import { messageOf, ServerError } from "../live/failure.ts";
import {
  ErrorCode,
  isRequestId,
  metaOf,
  METHOD_NOT_FOUND,
  notification,
  type RequestId,
  type RpcError,
} from "../live/protocol.ts";
import { describeError, ToolfitError } from "../manifest/errors.ts";
import type { JsonObject } from "../manifest/json.ts";

/** Writes a message, or the replies to a batch, to the client. */
export type Send = (message: JsonObject | JsonObject[]) => void;

/** How far behind a client may be before it misses logs and progress, or any notification. */
const MAX_BACKLOG_BYTES = { chatter: 16 * 2 ** 20, notifications: 32 * 2 ** 20 };

/** Whether a message is left out, so that a client that reads nothing cannot fill the memory. */
export function isDropped(message: Parameters<Send>[0], backlogBytes: number): boolean {
  if (backlogBytes <= MAX_BACKLOG_BYTES.chatter || !("method" in message) || "id" in message) {
    return false;
  }
  return backlogBytes > MAX_BACKLOG_BYTES.notifications ||
    message.method === "notifications/message" || message.method === "notifications/progress";
}

/** A client's request while it is being answered. */
export interface Exchange {
  id: RequestId;
  method: string;
  params: JsonObject | undefined;
  /** Fires when the client no longer wants the answer. */
  signal: AbortSignal;
  /** Writes where the reply will go. */
  send: Send;
}

/** An error that the proxy itself answers a request with. */
export class GatewayError extends Error {
  readonly rpc: RpcError;

  constructor(rpc: RpcError) {
    super(rpc.message);
    this.rpc = rpc;
  }
}

export function methodNotFound(): GatewayError {
  return new GatewayError(METHOD_NOT_FOUND);
}

export function invalidParams(message: string, data?: unknown): GatewayError {
  return new GatewayError({ code: ErrorCode.InvalidParams, message, data });
}

/** The error to reply with. One that the server sent goes on as it came. */
export function toRpcError(error: unknown): RpcError {
  const hasCode = error instanceof GatewayError || error instanceof ServerError;
  return hasCode && error.rpc ? error.rpc : internalError(error);
}

export function internalError(error: unknown): RpcError {
  return { code: ErrorCode.InternalError, message: `toolfit: ${withRemedy(error)}` };
}

/** A failure in toolfit's words, with its remedy. */
export function withRemedy(error: unknown): string {
  if (!(error instanceof ToolfitError)) return messageOf(error);
  return `${describeError(error)}\n${error.remedy}`;
}

export function errorReply(id: unknown, error: RpcError): JsonObject {
  return { jsonrpc: "2.0", id: isRequestId(id) ? id : null, error };
}

/** Passes the server's progress on under the client's own token, if the client gave one. */
export function progressRelay(
  { params, send }: Pick<Exchange, "params" | "send">,
): ((progress: JsonObject) => void) | undefined {
  const { progressToken } = metaOf(params);
  if (progressToken === undefined) return undefined;
  return (progress) => send(notification("notifications/progress", { ...progress, progressToken }));
}
