// JSON-RPC and no more: replies are matched by id, and results are not touched.

import type { ToolfitError } from "../manifest/errors.ts";
import { asObject, isObject, type JsonObject } from "../manifest/json.ts";
import { LIMITS, nestsDeeperThan } from "../manifest/limits.ts";
import type { ClientHooks, RequestOptions } from "./connection.ts";
import { cancelled, invalidReply, ServerError } from "./failure.ts";
import { withExactNumbers } from "./json.ts";
import {
  ErrorCode,
  isRequestId,
  METHOD_NOT_FOUND,
  notification,
  type RequestId,
  type RpcError,
  type RpcResponse,
  withMeta,
} from "./protocol.ts";
import { after, settlesWithin } from "./time.ts";
import { timedOut } from "./timeout.ts";
import type { Transcript } from "./transcript.ts";
import type { Transport } from "./transport.ts";

const REPLY_KEYS = ["jsonrpc", "id", "result", "error"];

interface Pending {
  method: string;
  options: RequestOptions;
  resolve(result: JsonObject): void;
  reject(error: unknown): void;
}

export class RpcPeer {
  /** Set before the first request. */
  transport!: Transport;
  /** Whether a cancellation is sent as a message. Modern HTTP closes the response instead. */
  announcesCancellation = false;
  readonly #hooks: ClientHooks;
  readonly #transcript: Transcript;
  readonly #timeoutMs: number;
  readonly #pending = new Map<string, Pending>();
  readonly #serving = new Map<unknown, AbortController>();
  #lastId = 0;
  #hasNotified = false;
  #ended?: ToolfitError;

  constructor(hooks: ClientHooks, transcript: Transcript, timeoutMs: number) {
    this.#hooks = hooks;
    this.#transcript = transcript;
    this.#timeoutMs = timeoutMs;
  }

  request(method: string, params?: JsonObject, options: RequestOptions = {}): Promise<JsonObject> {
    const { signal, onProgress, timeoutMs = this.#timeoutMs } = options;
    if (this.#ended) return Promise.reject(this.#ended);
    if (signal?.aborted) return Promise.reject(cancelled(method));
    const id = ++this.#lastId;
    const unwanted = this.transport.kind === "stdio" ? undefined : new AbortController();
    return new Promise((resolve, reject) => {
      const settle = <T>(finish: (value: T) => void) => (value: T): void => {
        if (!this.#pending.delete(`${id}`)) return;
        cancelTimer();
        signal?.removeEventListener("abort", onAbort);
        finish(value);
      };
      const giveUp = settle((error: ToolfitError) => {
        unwanted?.abort();
        if (this.announcesCancellation) {
          this.notify("notifications/cancelled", { requestId: id, reason: error.code })
            .catch(() => {});
        }
        reject(error);
      });
      const onAbort = (): void => giveUp(cancelled(method));
      const cancelTimer = after(timeoutMs, () => giveUp(this.#timedOut(method, timeoutMs)));
      const pending = { method, options, resolve: settle(resolve), reject: settle(reject) };
      this.#pending.set(`${id}`, pending);
      signal?.addEventListener("abort", onAbort);
      const sent = onProgress ? withMeta(params, { progressToken: id }) : params;
      this.transport.send({ jsonrpc: "2.0", id, method, params: sent }, unwanted?.signal)
        .catch(pending.reject);
    });
  }

  async notify(method: string, params?: JsonObject): Promise<void> {
    if (this.#ended) throw this.#ended;
    this.#hasNotified = true;
    const sent = this.transport.send(notification(method, params));
    if (!await settlesWithin(sent, this.#timeoutMs)) throw this.#timedOut(method, this.#timeoutMs);
    await sent.catch((error) => Promise.reject(this.#ended ?? error));
  }

  /** Takes what the server sent, and says whether it was a message. */
  receive(sent: unknown): boolean {
    if (!Array.isArray(sent)) return this.#take(sent, () => withExactNumbers(sent));
    let batch: unknown[] | undefined;
    const exactAt = (at: number) => () =>
      nestsDeeperThan(sent) ? sent[at] : (batch ??= withExactNumbers(sent))[at];
    return sent.map((member, at) => this.#take(member, exactAt(at))).includes(true);
  }

  /** `exact` gives the message with its numbers as they came, for what is only passed on. */
  #take(message: unknown, exact: () => unknown): boolean {
    if (!isObject(message)) return false;
    const { id, method } = message;
    const hasId = isRequestId(id);
    if (typeof method !== "string") {
      return hasId ? this.#onReply(`${id}`, message, exact) : this.#onUnaddressedError(message);
    }
    // A JSON log line can have a `method` too.
    if (message.jsonrpc !== "2.0" || nestsDeeperThan(message)) return false;
    const params = isObject(message.params) ? asObject(asObject(exact()).params) : undefined;
    if (hasId) this.#onRequest(id, method, params);
    else this.#onNotification(method, params);
    return true;
  }

  /** Fails every pending and future request. */
  end(cause: ToolfitError): void {
    this.#ended ??= cause;
    for (const pending of this.#pending.values()) pending.reject(cause);
    for (const serving of this.#serving.values()) serving.abort();
  }

  /** An error without an id can be matched only when it has just one request to answer. */
  #onUnaddressedError(message: JsonObject): boolean {
    if (!isObject(message.error) || this.#hasNotified || this.#pending.size !== 1) return false;
    return this.#onReply([...this.#pending.keys()][0], message);
  }

  #onReply(id: string, message: JsonObject, exact = (): unknown => message): boolean {
    const { result, error } = message;
    if (message.jsonrpc !== "2.0" && result === undefined) return false;
    const pending = this.#pending.get(id);
    // The reply to a cancelled request is late, which is not an error.
    if (pending === undefined) return Number(id) >= 1 && Number(id) <= this.#lastId;
    const reply = `The reply to ${pending.method}`;
    const flaw = envelopeDefect(message);
    if (flaw !== undefined) this.#transcript.flaw(`${reply} ${flaw}`);
    const passedOn = (): JsonObject => pending.options.exactNumbers ? asObject(exact()) : message;
    if (nestsDeeperThan(message, LIMITS.nesting + 1)) {
      pending.reject(invalidReply(`${reply} nests more than ${LIMITS.nesting} levels deep`));
    } else if (error !== undefined && error !== null) {
      const rpc = parseRpcError(error, passedOn().error);
      pending.reject(rpcFailure(pending.method, rpc, this.#transcript));
    } else if (isObject(result)) {
      this.#hooks.onResult?.(pending.method, result);
      pending.resolve(passedOn().result as JsonObject);
    } else pending.reject(invalidReply(`${reply} has neither a result object nor an error`));
    return true;
  }

  #onNotification(method: string, params: JsonObject | undefined): void {
    if (method === "notifications/cancelled") this.#serving.get(params?.requestId)?.abort();
    else if (method === "notifications/progress" && this.#wantsProgress(params)) return;
    else this.#hooks.onNotification?.(method, params);
  }

  #wantsProgress(params: JsonObject = {}): boolean {
    const token = params.progressToken;
    const pending = isObject(token) ? undefined : this.#pending.get(JSON.stringify(token));
    pending?.options.onProgress?.(params);
    return pending?.options.onProgress !== undefined;
  }

  async #onRequest(id: RequestId, method: string, params?: JsonObject): Promise<void> {
    const serving = new AbortController();
    this.#serving.set(id, serving);
    let answer: RpcResponse | undefined;
    try {
      answer = method === "ping"
        ? { result: {} }
        : await this.#hooks.onRequest?.(method, params, serving.signal);
    } catch {
      answer = { error: { code: ErrorCode.InternalError, message: "Internal error" } };
    }
    this.#serving.delete(id);
    if (serving.signal.aborted || this.#ended) return;
    answer ??= { error: METHOD_NOT_FOUND };
    await this.transport.send({ jsonrpc: "2.0", id, ...answer }).catch(() => {});
  }

  #timedOut(method: string, timeoutMs: number): ServerError {
    return timedOut(method, timeoutMs, this.#lastId === 1, this.transport, this.#transcript);
  }
}

/** A defect that toolfit tolerates in a reply, though the official SDKs would drop the reply. */
function envelopeDefect(reply: JsonObject): string | undefined {
  if (reply.jsonrpc !== "2.0") return 'lacks "jsonrpc": "2.0"';
  if ("result" in reply && "error" in reply) return 'has both "result" and "error"';
  const { code, message } = asObject(reply.error);
  if ("error" in reply && !(Number.isInteger(code) && typeof message === "string")) {
    return 'has an error without a whole number in "code" and a text in "message"';
  }
  const extra = Object.keys(reply).find((key) => !REPLY_KEYS.includes(key));
  return extra === undefined ? undefined : `has a key "${extra}" that JSON-RPC does not know`;
}

/** Reads a reply's `error` member, whatever shape the server gave it. `exact` has its data. */
export function parseRpcError(error: unknown, exact: unknown = error): RpcError {
  const { code, message } = isObject(error) ? error : { message: error } as JsonObject;
  const { data } = asObject(exact);
  return {
    code: typeof code === "number" ? code : ErrorCode.InternalError,
    message: typeof message === "string" ? message : JSON.stringify(error),
    ...(data !== undefined && { data }),
  };
}

export function rpcFailure(
  method: string,
  rpc: RpcError,
  transcript: Transcript,
  httpStatus?: number,
): ServerError {
  const said = transcript.excerpt(rpc.message);
  return new ServerError(`The server answered ${method} with error ${rpc.code}: ${said}`, {
    code: "rpc-error",
    remedy: "See the server's documentation or its log for that error",
    rpc,
    httpStatus,
  });
}
