// One client and the servers that were started or reached for it.

import { withExactNumbers } from "../live/json.ts";
import {
  ErrorCode,
  isRequestId,
  META,
  metaOf,
  METHOD_NOT_FOUND,
  type RequestId,
} from "../live/protocol.ts";
import { track } from "../live/shutdown.ts";
import { asObject, isObject, type JsonObject, sortedJson } from "../manifest/json.ts";
import { LIMITS, nestsDeeperThan } from "../manifest/limits.ts";
import { supportsRequest } from "./input-rounds.ts";
import { LegacyClient } from "./legacy-client.ts";
import { errorReply, type Exchange, internalError, type Send, toRpcError } from "./messages.ts";
import { checkEnvelope, ModernClient } from "./modern-client.ts";
import type { Router } from "./router.ts";
import type { GatewaySettings } from "./settings.ts";

interface RouterHandle {
  /** The capabilities that the servers are told, as text. */
  declared: string;
  router: Promise<Router>;
  stop: AbortController;
  /** Whether a client has used it. Until then it may be replaced. */
  isClaimed: boolean;
}

interface InFlight {
  id: RequestId;
  stop: AbortController;
  answered: Promise<void>;
}

export class Session {
  /** Carries what belongs to no request of the client's. */
  send: Send = () => {};
  readonly #settings: GatewaySettings;
  readonly #legacy = new LegacyClient((message) => this.send(message));
  readonly #modern = new ModernClient();
  readonly #inFlight = new Set<InFlight>();
  readonly #failure = Promise.withResolvers<unknown>();
  /** Resolves to the cause if a pack's server cannot be started, or ends by itself. */
  readonly failed: Promise<unknown> = this.#failure.promise;
  /** A call that a signal cuts short was still made, and belongs in the log. */
  readonly #untrack = track({ close: () => this.#cancelAll() });
  #client: LegacyClient | ModernClient = this.#legacy;
  #handle?: RouterHandle;
  #cause?: unknown;

  constructor(settings: GatewaySettings) {
    this.#settings = settings;
  }

  /** Starts a pack's server without waiting for a client, and checks it. */
  async start(): Promise<void> {
    if (!this.#settings.startsAtOnce) return;
    this.#handle ??= this.#open({});
    await (await this.#handle.router).checked();
  }

  /** Resolves once the servers that are starting have done so, or failed to. */
  async started(): Promise<void> {
    const router = await this.#handle?.router.catch(() => {});
    if (!this.#settings.startsAtOnce) await router?.checked();
  }

  /** Resolves when the requests that are now in flight have been answered. */
  async drained(): Promise<void> {
    await Promise.all([...this.#inFlight].map(({ answered }) => answered));
  }

  /**
   * Takes a message or a batch, and resolves when `send` has had all that it will get. Aborting
   * `stop` cancels a single request.
   */
  async receive(message: unknown, send: Send, stop?: AbortController): Promise<void> {
    if (nestsDeeperThan(message)) {
      return send(invalid(message, `it nests more than ${LIMITS.nesting} levels deep`));
    }
    const exact = withExactNumbers(message);
    if (!Array.isArray(message) || message.length === 0) {
      return this.#take(message, asObject(exact), send, stop);
    }
    const replies: JsonObject[] = [];
    const collect: Send = (sent) =>
      "method" in sent ? send(sent) : void replies.push(sent as JsonObject);
    await Promise.all(
      message.map((member, at) => this.#take(member, asObject((exact as unknown[])[at]), collect)),
    );
    if (replies.length > 0) send(replies);
  }

  /** Cancels what is in flight, and ends the servers. */
  async close(): Promise<void> {
    this.#untrack();
    this.#cancelAll();
    await Promise.all([this.#handle && end(this.#handle), this.drained()]);
  }

  #cancelAll(): void {
    for (const { stop } of this.#inFlight) stop.abort();
    this.#modern.rounds.close();
  }

  /** `exact` is the message with every digit of its integers, to be passed on. */
  #take(
    message: unknown,
    exact: JsonObject,
    send: Send,
    stop?: AbortController,
  ): Promise<void> | void {
    const { id, method, params, result, error } = asObject(message);
    const refuse = (cause: string): void => send(invalid(message, cause));
    if (typeof method !== "string") {
      if (result === undefined && error === undefined) return refuse('it has no "method"');
      return this.#legacy.onReply(exact);
    }
    if (id === undefined) {
      return this.#onNotification(method, isObject(params) ? params : undefined);
    }
    if (!isRequestId(id)) return refuse('its "id" is neither a string nor a number');
    if (!isObject(params ?? {})) return refuse('its "params" is not an object');
    stop ??= new AbortController();
    const answered = this.#reply({
      id,
      method,
      params: (exact.params ?? undefined) as Exchange["params"],
      signal: stop.signal,
      // A client would not know its request by a rounded id.
      send: exact.id === id
        ? send
        : (sent) => send("method" in sent ? sent : { ...sent, id: exact.id }),
    });
    const inFlight = { id, stop, answered };
    this.#inFlight.add(inFlight);
    return answered.then(() => void this.#inFlight.delete(inFlight));
  }

  async #reply(exchange: Exchange): Promise<void> {
    const { id, signal, send } = exchange;
    try {
      const result = await this.#answer(exchange);
      if (!signal.aborted) send({ jsonrpc: "2.0", id, result });
    } catch (error) {
      // The server's own error for our handshake would be misread as one for the client's request.
      const rpcError = error === this.#cause ? internalError(error) : toRpcError(error);
      if (!signal.aborted) send(errorReply(id, rpcError));
    }
  }

  async #answer(exchange: Exchange): Promise<JsonObject> {
    const { method, params } = exchange;
    const meta = metaOf(params);
    const isModern = META.version in meta || method === "server/discover";
    const isHandshake = !isModern && method === "initialize";
    if (isModern) checkEnvelope(params);
    else if (method === "ping" && !this.#handle?.isClaimed) return {};
    if (isHandshake || !this.#handle?.isClaimed) {
      this.#client = isModern ? this.#modern : this.#legacy;
      const { name } = asObject(isModern ? meta[META.client] : params?.clientInfo);
      const capabilities = asObject(isModern ? meta[META.capabilities] : params?.capabilities);
      this.#claim(capabilities, typeof name === "string" ? name : undefined);
    }
    const router = await this.#handle!.router;
    return await (isModern ? this.#modern : this.#legacy).answer(exchange, router);
  }

  #onNotification(method: string, params: JsonObject | undefined): void {
    if (method === "notifications/initialized") return this.#legacy.release();
    if (method === "notifications/cancelled") {
      for (const { id, stop } of this.#inFlight) if (id === params?.requestId) stop.abort();
    } else this.#handle?.router.then((router) => router.notify(method, params), () => {});
  }

  /** A server offers tools and asks for roots by what its client declares, so it must be told. */
  #claim(capabilities: JsonObject, name: string | undefined): void {
    if (this.#handle?.declared !== sortedJson(capabilities)) {
      this.#handle = this.#open(capabilities, name);
    }
    this.#handle.isClaimed = true;
  }

  #open(capabilities: JsonObject, name?: string): RouterHandle {
    const stop = new AbortController();
    const fail = (cause: unknown): void => {
      if (stop.signal.aborted) return;
      this.#failure.resolve(this.#cause = cause);
    };
    const router = Promise.resolve(this.#handle && end(this.#handle)).then(() =>
      this.#settings.open({
        name,
        capabilities,
        signal: stop.signal,
        fail,
        notify: (method, params) => this.#client.notify(method, params),
        ask: (method, params, signal, server) => {
          if (this.#client === this.#legacy) return this.#legacy.ask(method, params, signal);
          const isSupported = supportsRequest(method, capabilities);
          if (isSupported) return this.#modern.rounds.ask(method, params, signal, server);
          return Promise.resolve({ error: METHOD_NOT_FOUND });
        },
      })
    );
    router.catch(fail);
    return { declared: sortedJson(capabilities), router, stop, isClaimed: false };
  }
}

function invalid(message: unknown, cause: string): JsonObject {
  const rpcError = { code: ErrorCode.InvalidRequest, message: `Invalid request: ${cause}` };
  return errorReply(asObject(message).id, rpcError);
}

async function end({ stop, router }: RouterHandle): Promise<void> {
  stop.abort();
  await router.then((opened) => opened.close(), () => {});
}
