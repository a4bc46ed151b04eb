// One of a role's servers: started when it is first needed, and again after it has ended.

import { ServerError } from "../../live/failure.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import type { JsonObject } from "../../manifest/json.ts";
import type { Lock } from "../../policy/lock/types.ts";
import type { Destination } from "../calls.ts";
import type { RouteOptions } from "../router.ts";
import type { Upstream } from "../upstream.ts";

/** The first failure is followed by no pause, and each further one by twice the last. */
const BACK_OFF_MS = { first: 1_000, most: 30_000 };

type Open = (onEnd: (cause: ToolfitError | undefined) => void) => Promise<Upstream>;

export class LazyServer implements Destination {
  readonly name: string;
  readonly lock: Lock;
  readonly #open: Open;
  readonly #onFailure: (cause: ToolfitError) => void;
  /** The resources that the client follows, each with the way to end that in this run. */
  readonly #watched = new Set<{ uri: string; stop?(): void }>();
  #logLevel?: JsonObject;
  #starting?: Promise<Upstream>;
  #running?: Upstream;
  /** Finds out whether a server that left a request unanswered is still there. */
  #ping?: Promise<void>;
  #ending: Promise<unknown> = Promise.resolve();
  #replies = 0;
  /** Failures since its last reply to the client. */
  #failures = 0;
  #failed?: { cause: ToolfitError; retryAt: number };

  constructor(lock: Lock, open: Open, onFailure: (cause: ToolfitError) => void) {
    this.name = lock.server;
    this.lock = lock;
    this.#open = open;
    this.#onFailure = onFailure;
  }

  get running(): Upstream | undefined {
    return this.#running;
  }

  get ready(): Upstream | undefined {
    return this.#running?.isChecked && this.#ping === undefined ? this.#running : undefined;
  }

  async checked({ onServer }: RouteOptions = {}, tool?: string): Promise<Upstream> {
    onServer?.(this.name);
    await this.#ping;
    const upstream = await (this.#starting ??= this.#start());
    await upstream.gate!.current(tool).catch((error) => {
      if (isTimeout(error)) this.#end(upstream, error);
      throw error;
    });
    return upstream;
  }

  async send(
    upstream: Upstream,
    method: string,
    params: JsonObject | undefined,
    options: RouteOptions,
  ): Promise<JsonObject> {
    options.onServer?.(this.name);
    try {
      const result = await upstream.request(method, params, options);
      this.#onReply();
      return result;
    } catch (error) {
      if (error instanceof ServerError && error.rpc !== undefined) this.#onReply();
      else if (isTimeout(error) || options.signal?.aborted) this.#checkAlive(upstream);
      throw error;
    }
  }

  /** Starts the server if need be, and sends it a request that is no call. */
  async request(
    method: string,
    params: JsonObject | undefined,
    options: RouteOptions,
  ): Promise<JsonObject> {
    return await this.send(await this.checked(options), method, params, options);
  }

  /** Holds for this run of the server and the later ones. */
  async setLogLevel(params: JsonObject | undefined): Promise<void> {
    this.#logLevel = params;
    if (!this.#running?.connection.capabilities.logging) return;
    await this.#running.request("logging/setLevel", params, { timeoutMs: undefined })
      .catch(() => {});
  }

  /** The same for the updates of a resource, until the returned function is called. */
  async watch(uri: string): Promise<() => void> {
    const watched = { uri, stop: await (await this.checked()).watch(uri) };
    this.#watched.add(watched);
    return () => {
      this.#watched.delete(watched);
      watched.stop();
    };
  }

  /** Resolves when a start that is under way has ended, either way. */
  async started(): Promise<void> {
    await this.#starting?.then(({ gate }) => gate!.current()).catch(() => {});
  }

  /** Resolves when nothing of it runs. The client's signal must have fired. */
  async closed(): Promise<void> {
    await this.#starting?.then(({ connection }) => connection.close(), () => {});
    await this.#ending;
  }

  async #start(): Promise<Upstream> {
    // The last run may still hold a port or a lock file.
    await this.#ending;
    const wait = (this.#failed?.retryAt ?? 0) - performance.now();
    let upstream: Upstream | undefined;
    try {
      if (wait > 0) throw backingOff(this.#failed!.cause, wait);
      upstream = this.#running = await this.#open((cause) =>
        upstream && this.#end(upstream, cause)
      );
    } catch (error) {
      this.#starting = undefined;
      if (wait <= 0 && error instanceof ToolfitError) this.#fail(error);
      throw error;
    }
    // It may have ended before it was known here.
    upstream.connection.closed.then((cause) => this.#end(upstream, cause));
    if (this.#logLevel !== undefined) this.setLogLevel(this.#logLevel);
    for (const watched of this.#watched) {
      upstream.watch(watched.uri).then((stop) => watched.stop = stop, () => {});
    }
    return upstream;
  }

  #onReply(): void {
    this.#replies++;
    this.#failures = 0;
  }

  #checkAlive(upstream: Upstream): void {
    if (upstream !== this.#running) return;
    const replies = this.#replies;
    this.#ping ??= upstream.connection.ping().catch((error) => {
      // One that answers others is only slow.
      if (isTimeout(error) && replies === this.#replies) this.#end(upstream, error);
    }).finally(() => this.#ping = undefined);
  }

  #end(upstream: Upstream, cause: ToolfitError | undefined): void {
    if (upstream !== this.#running) return;
    this.#running = this.#starting = undefined;
    this.#ending = Promise.resolve().then(upstream.connection.close);
    if (cause !== undefined) this.#fail(cause);
  }

  #fail(cause: ToolfitError): void {
    if (cause.code === "cancelled") return;
    const { first, most } = BACK_OFF_MS;
    const pause = ++this.#failures === 1 ? 0 : Math.min(first * 2 ** (this.#failures - 2), most);
    this.#failed = { cause, retryAt: performance.now() + pause };
    this.#onFailure(cause);
  }
}

function isTimeout(error: unknown): error is ServerError {
  return error instanceof ServerError && error.code === "timeout";
}

/** The error for a server that is not started, because it has just failed. */
function backingOff(cause: ToolfitError, milliseconds: number): ToolfitError {
  const remedy = `${cause.remedy}. It can be tried again in ${Math.ceil(milliseconds / 1000)} s`;
  return new ToolfitError(cause.message, { code: cause.code, remedy, cause });
}
