import { asObject, type JsonObject } from "../../manifest/json.ts";
import { invalidReply, isTemporary, ServerError } from "../failure.ts";
import { displayUrl } from "../grants.ts";
import { parseMessage } from "../json.ts";
import { META, metaOf } from "../protocol.ts";
import { Backoff, settlesWithin, sleep } from "../time.ts";
import type { Transport, TransportContext } from "../transport.ts";
import { type Endpoint, SESSION } from "./endpoint.ts";
import { deliverEvent, readEvents, type StreamPosition } from "./events.ts";
import { isEventStream, unreachable } from "./fetch.ts";
import { MirroredHeaders } from "./mirrored.ts";

const END_SESSION_MS = 1_000;
/** How often in a row a reply's stream is asked for again, when that brings nothing new. */
const MAX_RESUMES = 3;
const RESUME_MS = { usual: 1_000, least: 100 };

/** Streamable HTTP, for both eras. */
export class StreamableTransport implements Transport {
  readonly kind = "http";
  readonly #endpoint: Endpoint;
  readonly #context: TransportContext;
  readonly #mirrored = new MirroredHeaders();
  readonly #inFlight = new Set<AbortController>();
  /** What a legacy handshake settled: the session and the revision. */
  #session: Record<string, string> = {};
  #listening?: AbortController;

  constructor(endpoint: Endpoint, context: TransportContext) {
    this.#endpoint = endpoint;
    this.#context = context;
  }

  async send(message: JsonObject, unwanted?: AbortSignal): Promise<void> {
    const request = new AbortController();
    this.#inFlight.add(request);
    unwanted?.addEventListener("abort", () => request.abort());
    try {
      await this.#post(message, request.signal);
    } catch (error) {
      throw unreachable(this.#endpoint.url, error, this.#context.transcript);
    } finally {
      this.#inFlight.delete(request);
    }
  }

  setProtocolVersion(version: string): void {
    this.#session["mcp-protocol-version"] = version;
  }

  async endSession(): Promise<void> {
    const headers = this.#session;
    this.#session = {};
    this.#listening?.abort();
    if (!(SESSION in headers)) return;
    const limit = new AbortController();
    const init = { method: "DELETE", headers, signal: limit.signal };
    const ending = this.#endpoint.fetch(this.#endpoint.url, init);
    await settlesWithin(ending.then((response) => response.text()), END_SESSION_MS);
    limit.abort();
  }

  async close(): Promise<void> {
    await this.endSession();
    for (const request of this.#inFlight) request.abort();
    this.#listening?.abort();
  }

  async #post(message: JsonObject, signal: AbortSignal): Promise<void> {
    const { id, method } = message;
    const isModern = META.version in metaOf(message.params);
    const isHandshake = method === "initialize";
    const headers = {
      ...isModern ? this.#mirrored.headersFor(message) : isHandshake ? {} : this.#session,
      accept: "application/json, text/event-stream",
    };
    const response = await this.#endpoint.post(this.#endpoint.url, message, headers, signal);
    if (isHandshake) {
      this.#listening?.abort();
      const session = response.headers.get(SESSION);
      this.#session = session ? { [SESSION]: session } : {};
    }
    if (id !== undefined && method !== undefined) return this.#readReply(response, message, signal);
    await (isEventStream(response) ? response.body?.cancel() : response.text());
    if (method === "notifications/initialized") this.#listen();
  }

  async #readReply(response: Response, request: JsonObject, signal: AbortSignal): Promise<void> {
    const { id, method, params } = request;
    const { transcript, receive } = this.#context;
    let isAnswered = false;
    const note = (message: unknown): void => {
      for (const member of [message].flat().map(asObject)) {
        if (member.method !== undefined || String(member.id) !== String(id)) continue;
        isAnswered = member.jsonrpc === "2.0" || member.result !== undefined;
        if (method === "tools/list" && META.version in metaOf(params)) this.#mirrored.learn(member);
      }
    };
    const type = response.status === 202 ? "" : response.headers.get("content-type") ?? "";
    if (/^\s*application\/json\b/i.test(type)) {
      const message = parseMessage(await response.text());
      if (!receive(message)) throw invalidReply(`The reply to ${method} is not valid JSON-RPC`);
      note(message);
    } else if (type !== "" && isEventStream(response)) {
      await this.#follow(response, signal, note, () => isAnswered);
    } else {
      await response.body?.cancel();
      const what = type === ""
        ? `HTTP ${response.status} and no MCP message`
        : `${transcript.excerpt(type)}, and not with JSON or an event stream`;
      const address = transcript.redact(displayUrl(this.#endpoint.url));
      throw invalidReply(`${address} answered ${method} with ${what}`);
    }
    if (isAnswered) return;
    throw invalidReply(`The server ended its response to ${method} without a valid reply`);
  }

  /** Reads a request's stream. A server that numbers its events may end it, to be asked again. */
  async #follow(
    first: Response,
    signal: AbortSignal,
    note: (message: unknown) => void,
    isAnswered: () => boolean,
  ): Promise<void> {
    const position: StreamPosition = {};
    let opening = Promise.resolve(first);
    for (let failures = 0; failures < MAX_RESUMES;) {
      const before = position.lastEventId;
      try {
        const response = await opening;
        await readEvents(response, position, (event) => note(deliverEvent(event, this.#context)));
        // A quiet stream that ends in good order is a server that polls.
        failures = position.retryMs === undefined ? failures + 1 : 0;
      } catch (error) {
        if (isTooLarge(error) || position.lastEventId === undefined) throw error;
        failures++;
      }
      if (isAnswered() || position.lastEventId === undefined) return;
      if (position.lastEventId !== before) failures = 0;
      const pause = Math.max(position.retryMs ?? RESUME_MS.usual, RESUME_MS.least);
      if (!await sleep(pause, signal)) return;
      if (failures < MAX_RESUMES) opening = this.#get(position, signal);
    }
  }

  #get({ lastEventId }: StreamPosition, signal: AbortSignal): Promise<Response> {
    const from = lastEventId !== undefined && { "last-event-id": lastEventId };
    return this.#endpoint.openStream({ ...this.#session, ...from }, signal);
  }

  /** Keeps a legacy session's own stream open, on which the server announces changes. */
  async #listen(): Promise<void> {
    const { signal } = this.#listening = new AbortController();
    const { announcements, fail } = this.#context;
    const position: StreamPosition = {};
    const backoff = new Backoff();
    let wasOpen = false;
    do {
      try {
        const response = await this.#get(position, signal).catch((error) => {
          // The server may have forgotten that event, and would refuse it for ever.
          if (!isTemporary(error)) position.lastEventId = undefined;
          throw error;
        });
        wasOpen = true;
        announcements.opened();
        await readEvents(response, position, (event) => deliverEvent(event, this.#context));
        announcements.lost();
      } catch (error) {
        if (signal.aborted) return;
        if (isTooLarge(error)) return fail(error);
        // A server need not offer the stream, and not all say so with 405.
        if (!wasOpen && !isTemporary(error)) return announcements.unavailable();
        announcements.lost(error);
      }
    } while (await sleep(Math.max(backoff.next(), position.retryMs ?? 0), signal));
  }
}

function isTooLarge(error: unknown): error is ServerError {
  return error instanceof ServerError && error.code === "message-too-large";
}
