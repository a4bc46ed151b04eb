// Why a request got no reply, as far as what the server did write can tell.

import { ServerError } from "./failure.ts";
import type { Transcript } from "./transcript.ts";
import type { Transport } from "./transport.ts";

export interface Silence {
  method: string;
  timeoutMs: number;
  /** Whether no other request has been sent. */
  isFirst: boolean;
}

export function timedOut(
  { method, timeoutMs, isFirst }: Silence,
  transport: Transport,
  transcript: Transcript,
): ServerError {
  const failure = (code: string, also: string, remedy: string): ServerError =>
    new ServerError(
      `The server did not answer ${method} within ${timeoutMs} ms${also}${transcript.stderrEnding()}`,
      { code, remedy },
    );
  const unfinished = transport.unfinished?.() ?? "";
  // It is not quoted, since it may be a tool's result or end in the middle of a secret.
  if (/^\s*\{/.test(unfinished)) {
    return failure(
      "timeout",
      ": it began a message, and wrote no line break after it",
      "The server must end each message with a line break, and flush its standard output",
    );
  }
  // Noise explains silence only in a server that has never got a message through.
  if (!isFirst || transport.kind !== "stdio") {
    return failure("timeout", "", "If it is only slow, raise --timeout (0 is no limit)");
  }
  const [printed = transcript.excerpt(unfinished)] = transcript.output().noise;
  if (printed !== "") {
    return failure(
      "stdout-noise",
      `, and printed "${printed}" on standard output`,
      "Check that it serves MCP on stdio, with one JSON message a line and its logs " +
        "on standard error. If it is only slow, raise --timeout",
    );
  }
  return failure(
    "timeout",
    "",
    "If it is only slow, as a package's first download is, raise --timeout (0 is no limit). " +
      "Otherwise check that it serves MCP on stdio, and flushes its standard output",
  );
}
