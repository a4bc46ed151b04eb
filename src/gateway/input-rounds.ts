// A legacy server sends requests to its client, and a modern client takes none. So the server's
// call is left open while the client gets an `input_required` result, and its retry rejoins it.

import { ErrorCode, type RpcResponse, SERVER_REQUESTS } from "../live/protocol.ts";
import { after, settlesWithin } from "../live/time.ts";
import { asObject, isObject, type JsonObject } from "../manifest/json.ts";
import { type Exchange, invalidParams, progressRelay } from "./messages.ts";
import type { RouteOptions } from "./router.ts";

/** How long a call waits for its retry. A person may be filling in a form. */
const RETRY_MS = 15 * 60_000;
/** A resource or a prompt seldom needs input, so it carries a question only when it seems stuck. */
const STUCK_MS = 1_000;
const MAX_BUFFERED = 100;
const UNANSWERED = {
  error: { code: ErrorCode.InternalError, message: "The client gave no answer" },
};

interface InputRequest {
  request: JsonObject;
  /** The server that asks, or the call that the gateway asks about. Absent with one server. */
  from: string | PendingCall | undefined;
  answer(answer: RpcResponse): void;
}

/** One request to the server, which may span several of the client's. */
interface PendingCall {
  /** The client's latest request for it. */
  exchange: Exchange;
  stop: AbortController;
  /** The servers that it waits for, whose questions it can carry. */
  servers: Set<string>;
  result?: Promise<JsonObject>;
  /** The progress that waits for the retry. Absent while the client has a request open. */
  buffered?: JsonObject[];
}

interface Parked {
  call: PendingCall;
  questions: InputRequest[];
  cancelTimer(): void;
}

/** Whether a modern client with these capabilities can take a server's request. */
export function supportsRequest(method: string, capabilities: JsonObject): boolean {
  return SERVER_REQUESTS.has(method) && isObject(capabilities[SERVER_REQUESTS.get(method)!]);
}

export class InputRounds {
  /** What the server has asked and no call has yet carried, such as roots at start-up. */
  readonly #questions = new Set<InputRequest>();
  /** Wakes each call that is waiting for the server, oldest first. */
  readonly #waiting = new Map<PendingCall, () => void>();
  readonly #parked = new Map<unknown, Parked>();

  ask(
    method: string,
    params: JsonObject | undefined,
    signal: AbortSignal,
    from?: InputRequest["from"],
  ): Promise<RpcResponse> {
    return new Promise((answer) => {
      const question = { request: { method, params }, from, answer };
      this.#questions.add(question);
      signal.addEventListener("abort", () => {
        this.#questions.delete(question);
        answer(UNANSWERED);
      });
      // The server does not say which call it asks for, and any of its calls can carry it.
      [...this.#waiting].findLast(([call]) => carries(call, question))?.[1]();
    });
  }

  /** Answers a client's request with the server's result, or with the server's questions. */
  async run(
    exchange: Exchange,
    start: (options: RouteOptions) => Promise<JsonObject>,
  ): Promise<JsonObject> {
    const { method, params, signal } = exchange;
    signal.throwIfAborted();
    const call: PendingCall = params?.requestState === undefined
      ? { exchange, stop: new AbortController(), servers: new Set<string>() }
      : this.#resume(exchange);
    const onAbort = (): void => call.stop.abort();
    signal.addEventListener("abort", onAbort);
    const begin = (): Promise<JsonObject> =>
      call.result ??= start({
        signal: call.stop.signal,
        onProgress: progressRelay(exchange) && ((done) => report(call, done)),
        ask: (method, params) => this.ask(method, params, call.stop.signal, call),
        onServer: (server) => {
          call.servers.add(server);
          if (this.#questionsFor(call).length > 0) this.#waiting.get(call)?.();
        },
      });
    try {
      if (method !== "tools/call" && await settlesWithin(begin(), STUCK_MS)) return await begin();
      while (this.#questionsFor(call).length === 0) {
        const result = await this.#resultOrQuestion(call, begin);
        if (result !== undefined) return result;
      }
      return this.#park(call);
    } finally {
      signal.removeEventListener("abort", onAbort);
    }
  }

  close(): void {
    for (const state of this.#parked.keys()) this.#abandon(state);
  }

  #questionsFor(call: PendingCall): InputRequest[] {
    return [...this.#questions].filter((question) => carries(call, question));
  }

  #resultOrQuestion(
    call: PendingCall,
    begin: () => Promise<JsonObject>,
  ): Promise<JsonObject | undefined> {
    return new Promise<JsonObject | undefined>((resolve, reject) => {
      this.#waiting.set(call, () => resolve(undefined));
      begin().then(resolve, reject);
    }).finally(() => this.#waiting.delete(call));
  }

  #park(call: PendingCall): JsonObject {
    const questions = this.#questionsFor(call);
    for (const question of questions) this.#questions.delete(question);
    const requestState = crypto.randomUUID();
    const cancelTimer = after(RETRY_MS, () => this.#abandon(requestState));
    this.#parked.set(requestState, { call, questions, cancelTimer });
    call.buffered = [];
    const inputRequests = Object.fromEntries(questions.map(({ request }, key) => [key, request]));
    return { resultType: "input_required", inputRequests, requestState };
  }

  #resume(exchange: Exchange): PendingCall {
    const { requestState, inputResponses } = exchange.params!;
    const first = this.#parked.get(requestState)?.call.exchange;
    if (first === undefined || subjectOf(first) !== subjectOf(exchange)) {
      throw invalidParams("The requestState is not this request's, or has expired");
    }
    const call = this.#unpark(requestState, asObject(inputResponses));
    const { buffered = [] } = call;
    Object.assign(call, { exchange, buffered: undefined });
    for (const progress of buffered) report(call, progress);
    return call;
  }

  #abandon(state: unknown): void {
    this.#unpark(state, {}).stop.abort();
  }

  #unpark(state: unknown, responses: JsonObject): PendingCall {
    const { call, questions, cancelTimer } = this.#parked.get(state)!;
    this.#parked.delete(state);
    cancelTimer();
    for (const [key, { answer }] of questions.entries()) {
      const result = responses[key];
      answer(isObject(result) ? { result } : UNANSWERED);
    }
    return call;
  }
}

function carries(call: PendingCall, { from }: InputRequest): boolean {
  return typeof from === "string" ? call.servers.has(from) : (from ?? call) === call;
}

function report({ exchange, buffered }: PendingCall, progress: JsonObject): void {
  if (buffered === undefined) progressRelay(exchange)?.(progress);
  else if (buffered.push(progress) > MAX_BUFFERED) buffered.shift();
}

function subjectOf({ method, params }: Exchange): string {
  return JSON.stringify([method, params?.name, params?.uri]);
}
