import { ToolfitError } from "../../manifest/errors.ts";
import { invalidReply, ServerError } from "../failure.ts";
import type { Transport, TransportContext } from "../transport.ts";
import { bareUrl, webUrl } from "./address.ts";
import type { Endpoint } from "./endpoint.ts";
import { deliverEvent, readEvents } from "./events.ts";
import { assertAllowed, unreachable } from "./fetch.ts";

/** The deprecated HTTP+SSE transport. The stream opens with the first message. */
export function openSse(endpoint: Endpoint, context: TransportContext): Transport {
  const closing = new AbortController();
  const { signal } = closing;
  const headers: Record<string, string> = {};
  let opening: Promise<URL> | undefined;

  /** Resolves to where the server wants its messages, and reads on. */
  async function open(): Promise<URL> {
    const response = await endpoint.openStream({}, signal);
    const address = Promise.withResolvers<string | undefined>();
    const ended = readEvents(response, {}, (event) => {
      if (event.event === "endpoint") address.resolve(event.data);
      // The address comes before any message, so this is another kind of stream.
      else if (deliverEvent(event, context) !== undefined) address.resolve(undefined);
    }).catch((error) => error).finally(() => address.resolve(undefined));
    const url = webUrl(await address.promise ?? "invalid:", new URL(response.url));
    if (url === undefined) throw invalidReply("The event stream does not say where to post");
    assertAllowed(url, "The server wants its messages at", endpoint.policy);
    // A new stream would be a new session, which has had no handshake.
    ended.then((error) => context.fail(error instanceof ToolfitError ? error : streamLost()));
    return bareUrl(url);
  }

  return {
    kind: "sse",
    async send(message): Promise<void> {
      try {
        const response = await endpoint.post(await (opening ??= open()), message, headers, signal);
        await response.text();
      } catch (error) {
        throw unreachable(endpoint.url, error, context.transcript);
      }
    },
    setProtocolVersion: (version) => void (headers["mcp-protocol-version"] = version),
    close: () => Promise.resolve(closing.abort()),
  };
}

function streamLost(): ServerError {
  return new ServerError("The server's event stream ended", {
    code: "connection-lost",
    remedy: "Check that the server is still running, and connect again",
  });
}
