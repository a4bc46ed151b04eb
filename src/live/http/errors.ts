// Turns an HTTP error response into a cause and a remedy.

import { isObject, type JsonObject } from "../../manifest/json.ts";
import { nestsDeeperThan } from "../../manifest/limits.ts";
import { ServerError } from "../failure.ts";
import { displayUrl, shellQuote } from "../grants.ts";
import { parseMessage, withExactNumbers } from "../json.ts";
import { loginsUnreadable } from "../oauth/store.ts";
import { parseRpcError, rpcFailure } from "../rpc.ts";
import type { Transcript } from "../transcript.ts";
import { webUrl } from "./address.ts";

export interface FailedRequest {
  /** The server's own URL. */
  url: URL;
  /** The message that was posted. Empty for a GET. */
  message: JsonObject;
  /** What the request was authenticated with. */
  credentials?: "header" | "login";
  inSession: boolean;
  transcript: Transcript;
}

export async function httpError(response: Response, request: FailedRequest): Promise<ServerError> {
  const { status: httpStatus } = response;
  const { url, message, inSession, transcript } = request;
  const text = await response.text().catch(() => "");
  const body = parseMessage(text);
  const reply = isObject(body) && !nestsDeeperThan(body) ? body : {};
  const error = isObject(reply.error)
    ? parseRpcError(reply.error, withExactNumbers(reply).error)
    : undefined;
  const step = typeof message.method === "string" ? message.method : "the request";
  const said = transcript.excerpt(error?.message ?? (/^\s*</.test(text) ? "" : text));
  const answered =
    `${transcript.redact(displayUrl(url))} answered ${step} with HTTP ${httpStatus}` +
    (said && `: ${said}`);
  const failure = (code: string, remedy: string): ServerError =>
    new ServerError(answered, { code, remedy: transcript.redact(remedy), httpStatus });

  if (httpStatus === 401 || httpStatus === 403) return await authError(response, answered, request);
  if (httpStatus === 404 && inSession) return failure("session-expired", "Connect again");
  if (error !== undefined && message.id !== undefined && reply.id === message.id) {
    return rpcFailure(step, error, transcript, httpStatus);
  }
  const moved = webUrl(response.headers.get("location") ?? "invalid:", url);
  return failure("http-status", remedyFor(httpStatus, moved));
}

function remedyFor(status: number, moved: URL | undefined): string {
  if (moved && status < 400) return `If the server has moved, use ${displayUrl(moved)}`;
  if ([404, 405].includes(status)) return "Check the URL's path: it often ends in /mcp or /sse";
  if (status === 429) return "The server limits requests: wait, and try again";
  return status >= 500
    ? "The problem is in the server or its gateway: see its log, or try again"
    : "Check the URL, the headers and --transport";
}

async function authError(
  response: Response,
  answered: string,
  request: FailedRequest,
): Promise<ServerError> {
  // The SDK takes a tenth of a second to load.
  const { extractWWWAuthenticateParams } = await import("@modelcontextprotocol/client");
  const { url, credentials, transcript } = request;
  const { status: httpStatus } = response;
  const { error, ...challenge } = extractWWWAuthenticateParams(response);
  const login = `toolfit login ${shellQuote(transcript.redact(url.href))}`;
  if (httpStatus === 401) {
    const remedy = credentials === "header"
      ? "The credentials that were sent were refused: check the header's value"
      : credentials === "login"
      ? `The saved login no longer works. Run: ${login}`
      : `Run ${login}, or pass a key with --header "Authorization: Bearer …"${loginsUnreadable()}`;
    const details = { code: "auth-required", remedy, httpStatus, challenge };
    return new ServerError(`Authentication is needed: ${answered}`, details);
  }
  if (error === "insufficient_scope" && challenge.scope !== undefined) {
    const remedy = `Run: ${login} --scope ${shellQuote(transcript.excerpt(challenge.scope))}`;
    const details = { code: "insufficient-scope", remedy, httpStatus, challenge };
    return new ServerError(`More access is needed: ${answered}`, details);
  }
  return new ServerError(`Access is denied: ${answered}`, {
    code: "forbidden",
    remedy: "Check that the account or key may use this server",
    httpStatus,
  });
}
