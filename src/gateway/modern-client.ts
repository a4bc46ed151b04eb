// A client of the revision without a handshake, which gets only the notifications it asks for.

import { cancelled } from "../live/failure.ts";
import { ErrorCode, META, metaOf, notification, withMeta } from "../live/protocol.ts";
import { MODERN_PROTOCOL } from "../live/target.ts";
import { asObject, isObject, type JsonObject } from "../manifest/json.ts";
import { InputRounds } from "./input-rounds.ts";
import {
  type Exchange,
  GatewayError,
  invalidParams,
  methodNotFound,
  progressRelay,
} from "./messages.ts";
import type { Router } from "./router.ts";

const LEGACY_ONLY = /^(initialize|ping|logging\/setLevel|resources\/(un)?subscribe)$/;
const CACHEABLE =
  /^(server\/discover|resources\/read|(tools|prompts|resources(\/templates)?)\/list)$/;
const MAY_NEED_INPUT = /^(tools\/call|prompts\/get|resources\/read)$/;
const LOG_LEVELS = "debug info notice warning error critical alert emergency".split(" ");
const LISTS = ["tools", "prompts", "resources"];

/** Refuses a request whose `_meta` does not say what the modern revision needs. */
export function checkEnvelope(params: unknown): void {
  const { [META.version]: requested, [META.capabilities]: capabilities } = metaOf(params);
  if (typeof requested === "string" && requested !== MODERN_PROTOCOL) {
    throw new GatewayError({
      code: ErrorCode.UnsupportedVersion,
      message: `Unsupported protocol version: ${requested}`,
      data: { supported: [MODERN_PROTOCOL], requested },
    });
  }
  if (typeof requested !== "string" || !isObject(capabilities)) {
    throw invalidParams(`_meta needs ${META.version} and ${META.capabilities}`);
  }
}

export class ModernClient {
  readonly rounds = new InputRounds();
  /** Each open `subscriptions/listen`, with what it was granted. */
  readonly #listeners = new Map<Exchange, JsonObject>();
  /** The requests in flight that asked for log messages. */
  readonly #logged = new Set<Exchange>();

  async answer(exchange: Exchange, router: Router): Promise<JsonObject> {
    const { method } = exchange;
    if (LEGACY_ONLY.test(method)) throw methodNotFound();
    if (method === "subscriptions/listen") return await this.#listen(exchange, router);
    const result = method === "server/discover"
      ? handshakeResult(router)
      : await this.#relay(exchange, router);
    if (result.resultType !== undefined) return result;
    // A cached list would outlive a tool's being withheld.
    const caching = CACHEABLE.test(method) ? { ttlMs: 0, cacheScope: "private" } : {};
    return { ...caching, ...result, resultType: "complete" };
  }

  notify(method: string, params: JsonObject | undefined): void {
    if (method === "notifications/message") {
      // A server does not say which request a message is about: the newest that wants it gets it.
      const rank = (level: unknown): number => LOG_LEVELS.indexOf(String(level));
      [...this.#logged]
        .findLast((exchange) => rank(metaOf(exchange.params)[META.logLevel]) <= rank(params?.level))
        ?.send(notification(method, params));
    }
    for (const [{ id, send }, granted] of this.#listeners) {
      if (!isWanted(granted, method, params)) continue;
      send(notification(method, withMeta(params, { [META.subscription]: id })));
    }
  }

  async #relay(exchange: Exchange, router: Router): Promise<JsonObject> {
    const { method, params, signal } = exchange;
    if (META.logLevel in metaOf(params)) this.#logged.add(exchange);
    try {
      const onProgress = progressRelay(exchange);
      if (router.era === "modern") {
        return await router.request(method, params, { signal, onProgress, leavesInput: true });
      }
      if (!MAY_NEED_INPUT.test(method)) {
        return await router.request(method, params, { signal, onProgress });
      }
      return await this.rounds.run(exchange, (options) => router.request(method, params, options));
    } finally {
      this.#logged.delete(exchange);
    }
  }

  /** Lasts until the client cancels it. */
  async #listen(exchange: Exchange, router: Router): Promise<never> {
    const { id, method, params, signal, send } = exchange;
    const wanted = params?.notifications;
    if (!isObject(wanted)) throw invalidParams(`${method} needs "notifications"`);
    const offered = router.introduce("modern").capabilities;
    const granted: JsonObject = Object.fromEntries(
      LISTS.filter((list) => asObject(offered[list]).listChanged && wanted[`${list}ListChanged`])
        .map((list) => [`${list}ListChanged`, true]),
    );
    const uris =
      Array.isArray(wanted.resourceSubscriptions) && asObject(offered.resources).subscribe
        ? wanted.resourceSubscriptions.map(String)
        : [];
    const stops = await Promise.all(uris.map((uri) => router.watch(uri).catch(() => undefined)));
    const watched = uris.filter((_, index) => stops[index] !== undefined);
    if (watched.length > 0) granted.resourceSubscriptions = watched;
    if (!signal.aborted) {
      const acknowledged = withMeta({ notifications: granted }, { [META.subscription]: id });
      send(notification("notifications/subscriptions/acknowledged", acknowledged));
      this.#listeners.set(exchange, granted);
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      this.#listeners.delete(exchange);
    }
    for (const stop of stops) stop?.();
    throw cancelled(method);
  }
}

function handshakeResult(router: Router): JsonObject {
  const { serverInfo, ...rest } = router.introduce("modern");
  return { supportedVersions: [MODERN_PROTOCOL], ...rest, _meta: { [META.server]: serverInfo } };
}

function isWanted(granted: JsonObject, method: string, params: JsonObject | undefined): boolean {
  const list = /^notifications\/(\w+)\/list_changed$/.exec(method)?.[1];
  if (list !== undefined) return granted[`${list}ListChanged`] === true;
  const uris = granted.resourceSubscriptions;
  return method === "notifications/resources/updated" && Array.isArray(uris) &&
    uris.includes(params?.uri);
}
