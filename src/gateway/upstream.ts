// One run of one server. It takes a request of either era, whichever it speaks itself.

import { connect } from "../live/connect.ts";
import type { ClientHooks, Connection, RequestOptions } from "../live/connection.ts";
import { isRefusal } from "../live/modern.ts";
import { META, metaOf, withMeta, withoutMeta } from "../live/protocol.ts";
import type { ConnectOptions, Target } from "../live/target.ts";
import { Backoff, sleep } from "../live/time.ts";
import { isObject, type JsonObject } from "../manifest/json.ts";
import { type ToolCheck, ToolGate } from "./gate.ts";
import { methodNotFound } from "./messages.ts";
import type { Logger } from "./settings.ts";

export const TOOLS_CHANGED = "notifications/tools/list_changed";
/** The notifications of a client that are safe to give any server. */
export const CLIENT_NOTIFICATIONS = /^notifications\/(progress|roots\/list_changed|tasks\/status)$/;
const ENVELOPE = [META.version, META.capabilities, META.client, META.logLevel];

/** How to start or reach a server, and who hears from it. */
export interface UpstreamOptions extends ConnectOptions, ClientHooks {
  logger: Logger;
  /** Without one, the server's tools are not checked. */
  toolCheck?: ToolCheck;
}

export class Upstream {
  readonly connection: Connection;
  readonly gate?: ToolGate;
  readonly #timeoutMs: number;
  readonly #watched = new Map<string, { watchers: number; listening: AbortController }>();
  /** A legacy server logs everything until it is told otherwise, and a modern one nothing. */
  #logLevel: unknown = "debug";

  private constructor(connection: Connection, { toolCheck, timeoutMs }: UpstreamOptions) {
    this.connection = connection;
    // How long a call may take is the client's to decide, unless the user has said.
    this.#timeoutMs = timeoutMs ?? 0;
    this.gate = toolCheck && new ToolGate(connection, toolCheck);
    connection.closed.then(() => {
      this.gate?.close();
      for (const { listening } of this.#watched.values()) listening.abort();
    });
    // Not awaited: before it lists, a server may ask something of a client that is still waiting.
    this.gate?.check();
  }

  static async open(target: Target, options: UpstreamOptions): Promise<Upstream> {
    let upstream: Upstream | undefined = undefined;
    const connection = await connect(target, {
      ...options,
      onNotification(method, params): void {
        if (method === TOOLS_CHANGED && options.toolCheck) return upstream?.gate?.invalidate();
        // Progress gets here only once its request is over, under a token that is not the client's.
        if (method === "notifications/progress" || !method.startsWith("notifications/")) return;
        const isSubscribed = META.subscription in metaOf(params);
        const relayed = isSubscribed ? withoutMeta(params, [META.subscription]) : params;
        options.onNotification?.(method, relayed);
      },
    });
    options.logger.hide(connection.secrets);
    return upstream = new Upstream(connection, options);
  }

  get isModern(): boolean {
    return this.connection.era === "modern";
  }

  /** Whether a call need not wait for a check of the tools. */
  get isChecked(): boolean {
    return this.gate?.isCurrent ?? true;
  }

  request(
    method: string,
    params: JsonObject | undefined,
    given: RequestOptions = {},
  ): Promise<JsonObject> {
    const { connection } = this;
    const options = { exactNumbers: true, timeoutMs: this.#timeoutMs, ...given };
    const isFromModern = META.version in metaOf(params);
    if (isFromModern === this.isModern) return connection.request(method, params, options);
    if (isFromModern) return connection.request(method, withoutMeta(params, ENVELOPE), options);
    if (method === "ping") return connection.ping({ signal: given.signal }).then(() => ({}));
    const logs = isObject(connection.capabilities.logging);
    if (method !== "logging/setLevel") {
      const sent = logs ? withMeta(params, { [META.logLevel]: this.#logLevel }) : params;
      return connection.request(method, sent, options);
    }
    this.#logLevel = params?.level;
    return logs ? Promise.resolve({}) : Promise.reject(methodNotFound());
  }

  /** Passes on a client's notification. A modern server takes none. */
  notify(method: string, params: JsonObject | undefined): void {
    if (!this.isModern) this.connection.notify(method, params).catch(() => {});
  }

  /** Has the server announce updates of a resource, until the returned function is called. */
  async watch(uri: string): Promise<() => void> {
    const { request } = this.connection;
    const isFirst = !this.#watched.has(uri);
    const watched = this.#watched.get(uri) ?? { watchers: 0, listening: new AbortController() };
    this.#watched.set(uri, watched);
    watched.watchers++;
    const stop = (): void => {
      if (--watched.watchers > 0) return;
      this.#watched.delete(uri);
      if (this.isModern) watched.listening.abort();
      else request("resources/unsubscribe", { uri }).catch(() => {});
    };
    if (isFirst && this.isModern) {
      this.#listen(uri, watched.listening.signal);
    } else if (isFirst) {
      await request("resources/subscribe", { uri }).catch((error) => {
        this.#watched.delete(uri);
        throw error;
      });
    }
    return stop;
  }

  /** A modern server's subscription lasts only as long as its request, so that is sent again. */
  async #listen(uri: string, signal: AbortSignal): Promise<void> {
    const params = { notifications: { resourceSubscriptions: [uri] } };
    const backoff = new Backoff();
    do {
      const error = await this.connection
        .request("subscriptions/listen", params, { signal, timeoutMs: 0 })
        .then(() => undefined, (error) => error);
      if (isRefusal(error)) return;
    } while (await sleep(backoff.next(), signal));
  }
}
