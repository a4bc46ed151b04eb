// The proxy on its own standard streams, for the client that started it.

import { parseMessage } from "../live/json.ts";
import { ErrorCode, isRequestId } from "../live/protocol.ts";
import { readLines } from "../live/stdio/lines.ts";
import { after, settlesWithin } from "../live/time.ts";
import { asObject } from "../manifest/json.ts";
import { LIMITS } from "../manifest/limits.ts";
import { errorReply, internalError, isDropped, type Send } from "./messages.ts";
import { Session } from "./session.ts";
import type { GatewaySettings } from "./settings.ts";
import { openStdout, type Output, stdinReader } from "./streams.ts";

/** A client's first message is normally waiting. Without one, the server is started anyway. */
const FIRST_MESSAGE_MS = 500;
/** Requests that were piped in get this long after the input has ended. */
const GRACE_MS = { start: 5_000, replies: 1_000 };

/** Serves until the client goes. Rejects when the server cannot be started, or dies. */
export async function serveStdio(settings: GatewaySettings): Promise<void> {
  const session = new Session(settings);
  const outputClosed = Promise.withResolvers<void>();
  const output = openStdout(outputClosed.resolve);
  const send = session.send = sendTo(output);
  let gotMessage = false;
  const cancelTimer = after(FIRST_MESSAGE_MS, () => session.start().catch(() => {}));
  const input = readMessages(send, (message) => {
    gotMessage = true;
    session.receive(message, send);
  }).then(async () => {
    if (!gotMessage) return await session.start();
    await settlesWithin(session.started(), GRACE_MS.start);
    await settlesWithin(session.drained(), GRACE_MS.replies);
  });
  let failure: unknown;
  const failed = session.failed.then((cause) => {
    failure = cause;
    return settlesWithin(session.drained(), GRACE_MS.replies);
  });
  await Promise.race([failed, outputClosed.promise, input]).catch((cause) => failure ??= cause);
  cancelTimer();
  await session.close();
  await output.flushed();
  if (failure !== undefined) throw failure;
}

/** Answers the client's first request with the reason why there will be no proxy. */
export async function declineStdio(
  cause: unknown,
  redact: (text: string) => string,
): Promise<void> {
  if (Deno.stdin.isTerminal()) return;
  const { code, message } = internalError(cause);
  const answered = Promise.withResolvers<void>();
  const output = openStdout(answered.resolve);
  const send = sendTo(output);
  const input = readMessages(send, (request) => {
    const { id } = asObject(request);
    if (!isRequestId(id)) return;
    send(errorReply(id, { code, message: redact(message) }));
    answered.resolve();
  });
  await settlesWithin(Promise.race([answered.promise, input]), FIRST_MESSAGE_MS);
  await output.flushed();
}

function readMessages(send: Send, receive: (message: unknown) => void): Promise<void> {
  return readLines(stdinReader(), LIMITS.messageBytes, (line, tooLong) => {
    const message = tooLong ? undefined : parseMessage(line);
    if (message !== undefined) return receive(message);
    if (line.trim() === "") return;
    const cause = tooLong ? `over ${LIMITS.messageBytes / 2 ** 20} MiB` : "not a JSON message";
    const error = { code: ErrorCode.ParseError, message: `Parse error: the line is ${cause}` };
    send(errorReply(null, error));
  });
}

function sendTo(output: Output): Send {
  return (message) => {
    if (!isDropped(message, output.backlog())) output.write(`${JSON.stringify(message)}\n`);
  };
}
