// The one place where the HTTP transports meet the network.

import type { JsonObject } from "../../manifest/json.ts";
import type { RemoteServer } from "../../manifest/server.ts";
import { invalidReply, type ServerError } from "../failure.ts";
import { checkNet } from "../grants.ts";
import { SavedLogin } from "../oauth/saved.ts";
import { DEFAULT_TIMEOUT_MS } from "../target.ts";
import type { TransportContext } from "../transport.ts";
import { bareUrl, parseUrl, userHeaders } from "./address.ts";
import { CookieJar } from "./cookies.ts";
import { httpError } from "./errors.ts";
import { guardedFetch, isEventStream, type NetworkPolicy } from "./fetch.ts";

export const SESSION = "mcp-session-id";

/** A remote server's URL, with the credentials that belong to it. */
export class Endpoint {
  readonly url: URL;
  readonly policy: NetworkPolicy;
  readonly #headers: Headers;
  readonly #cookies = new CookieJar();
  readonly #login?: SavedLogin;

  /** Throws when the URL comes from a file and has no grant. */
  constructor(spec: RemoteServer, { target: { origin }, options, transcript }: TransportContext) {
    const written = parseUrl(spec.url, transcript, origin);
    this.url = bareUrl(written);
    if (origin !== undefined) {
      const { redact } = transcript;
      checkNet({ url: this.url, reason: "The file names", origin, redact }, options.grants);
    }
    const { grants, timeoutMs = DEFAULT_TIMEOUT_MS, anonymous } = options;
    this.policy = { trusted: [this.url.origin], grants, timeoutMs, transcript };
    this.#headers = userHeaders(written, [spec.headers, options.headers], transcript);
    if (anonymous || this.#headers.has("authorization")) return;
    this.#login = new SavedLogin(this.url, this.policy);
  }

  /** Sends a request with the credentials, renewing a saved login that is refused. */
  async fetch(url: URL, init: RequestInit = {}): Promise<Response> {
    const send = (token: string | undefined): Promise<Response> => {
      const headers = new Headers(this.#headers);
      if (token !== undefined) headers.set("authorization", `Bearer ${token}`);
      const secret = { origin: this.url.origin, headers, cookies: this.#cookies };
      return guardedFetch(url, { ...init, secret }, this.policy);
    };
    const token = await this.#login?.token();
    const response = await send(token);
    if (this.#login === undefined || ![401, 403].includes(response.status)) return response;
    const refusal = new Response(await response.text() || null, response);
    const renewed = await this.#login.renew(token, { refresh: response.status === 401 });
    return renewed === undefined ? refusal : await send(renewed);
  }

  /** Posts a message. A response that is not OK is an error. */
  async post(
    url: URL,
    message: JsonObject,
    own: Record<string, string>,
    signal: AbortSignal,
  ): Promise<Response> {
    const headers = { ...own, "content-type": "application/json" };
    const init = { method: "POST", headers, body: JSON.stringify(message), signal };
    const response = await this.fetch(url, init);
    if (response.ok) return response;
    throw await this.#error(response, message, SESSION in headers);
  }

  /** Opens the server's stream of events. */
  async openStream(own: Record<string, string>, signal: AbortSignal): Promise<Response> {
    const headers = { ...own, accept: "text/event-stream" };
    const response = await this.fetch(this.url, { headers, signal });
    if (!response.ok) throw await this.#error(response, {}, false);
    if (isEventStream(response)) return response;
    await response.body?.cancel();
    throw invalidReply("The server did not answer with an event stream");
  }

  #error(response: Response, message: JsonObject, inSession: boolean): Promise<ServerError> {
    const header = this.#headers.has("authorization") ? "header" : undefined;
    const credentials = this.#login?.exists ? "login" : header;
    const { transcript } = this.policy;
    return httpError(response, { url: this.url, message, credentials, inSession, transcript });
  }
}
