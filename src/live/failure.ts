import { type ErrorDetails, ToolfitError } from "../manifest/errors.ts";
import type { RpcError } from "./protocol.ts";

/** What a `WWW-Authenticate` header asks for. */
export interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
}

/** What a {@linkcode ServerError} says beyond its message. */
export interface ServerErrorDetails extends ErrorDetails {
  /** The JSON-RPC error that the server answered with. */
  rpc?: RpcError;
  /** The HTTP status that the server answered with. */
  httpStatus?: number;
  /** Set when logging in would help. */
  challenge?: Challenge;
}

/**
 * A failure on the server's side, as opposed to a missing grant or a bad option. Its message and
 * remedy are redacted.
 */
export class ServerError extends ToolfitError {
  /** The HTTP status, where one was the cause. */
  readonly httpStatus?: number;
  // Private, so that printing the error cannot show what was not redacted.
  readonly #details: ServerErrorDetails;

  /** Takes a message that is already redacted. */
  constructor(message: string, details: ServerErrorDetails) {
    super(message, details);
    this.httpStatus = details.httpStatus;
    this.#details = details;
  }

  /** The server's JSON-RPC error as sent, and so not redacted. Absent when it sent none. */
  get rpc(): RpcError | undefined {
    return this.#details.rpc;
  }

  get challenge(): Challenge | undefined {
    return this.#details.challenge;
  }
}

/** Whether a busy or restarting server, or the gateway in front of it, turned a request away. */
export function isOverloaded(error: unknown): boolean {
  return error instanceof ServerError && [408, 429, 502, 503, 504].includes(error.httpStatus ?? 0);
}

/** Whether a failure may pass by itself, and so says nothing about what the server supports. */
export function isTemporary(error: unknown): boolean {
  if (!(error instanceof ServerError)) return false;
  const { code, httpStatus = 0 } = error;
  return isOverloaded(error) || httpStatus === 500 || httpStatus > 505 ||
    code === "timeout" || code === "unreachable";
}

export function invalidReply(message: string): ServerError {
  return new ServerError(message, {
    code: "invalid-reply",
    remedy: "Check that this is an MCP server, and if so report the reply to its authors",
  });
}

export function messageTooLarge(limit: number): ServerError {
  return new ServerError(`The server sent a message of more than ${limit / 2 ** 20} MiB`, {
    code: "message-too-large",
    remedy: "Have the server split its list into pages, or return less",
  });
}

export function cancelled(what: string): ToolfitError {
  return new ToolfitError(`${what} was cancelled`, {
    code: "cancelled",
    remedy: "Run it again",
  });
}

/** The message of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The result of some work whose failure is no error, or else nothing. */
export function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The same for work that has no result. */
export function succeeds(work: () => void): boolean {
  return ifPossible(() => (work(), true)) ?? false;
}
