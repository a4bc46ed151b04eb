import { ServerError } from "./failure.ts";
import type { Transcript } from "./transcript.ts";
import type { Transport } from "./transport.ts";

/** The remedy for a timeout with no other known cause. */
export const RAISE_TIMEOUT = "If it is only slow, raise --timeout (0 is no limit)";

/** The error for a request that got no reply. `isFirst` says that no other has been sent. */
export function timedOut(
  method: string,
  timeoutMs: number,
  isFirst: boolean,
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
  // Stray output is the likely cause only if the server has never sent a valid message.
  if (!isFirst || transport.kind !== "stdio") return failure("timeout", "", RAISE_TIMEOUT);
  const [printed = transcript.excerpt(unfinished)] = transcript.output().noise;
  if (printed !== "") {
    const remedy = /^Content-(Length|Type):/i.test(printed)
      ? "It frames messages as a language server does. MCP takes one JSON message a line, with no headers"
      : "Check that it serves MCP on stdio, with one JSON message a line and its logs " +
        "on standard error. If it is only slow, raise --timeout";
    return failure("stdout-noise", `, and printed "${printed}" on standard output`, remedy);
  }
  return failure(
    "timeout",
    "",
    "If it is only slow, as a package's first download is, raise --timeout (0 is no limit). " +
      "Otherwise check that it serves MCP on stdio, with one message a line and no " +
      "Content-Length headers, and flushes its standard output",
  );
}
