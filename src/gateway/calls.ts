// The one way by which a tools/call reaches a server, under a role or a pack.

import type { JsonObject } from "../manifest/json.ts";
import type { CallOutcome, CallRecord } from "../pack/call-log.ts";
import { GatewayError, invalidParams } from "./messages.ts";
import type { RouteOptions } from "./router.ts";
import type { Upstream } from "./upstream.ts";

/** The longest name that the protocol advises is 128 characters. */
const LOGGED_NAME_LENGTH = 512;

const encoder = new TextEncoder();

/** A server that a call waits for. */
export interface Destination {
  /** The running server, if its tools have been checked since they last changed. */
  readonly ready: Upstream | undefined;
  /** Waits until that is so, for a call to `tool`. */
  checked(options: RouteOptions, tool: string): Promise<Upstream>;
  /** Sends a request to that very run of the server. */
  send(
    upstream: Upstream,
    method: string,
    params: JsonObject | undefined,
    options: RouteOptions,
  ): Promise<JsonObject>;
}

/** What the log says of a call besides its outcome. */
export type CallFacts = Omit<
  CallRecord,
  "version" | "time" | "outcome" | "durationMs" | "resultBytes"
>;

/** A call that the gateway answers itself, with a result or with an error. */
export class Answered {
  readonly outcome: CallOutcome;
  readonly answer: JsonObject | GatewayError;
  readonly facts?: Partial<CallFacts>;

  constructor(outcome: CallOutcome, answer: Answered["answer"], facts?: Partial<CallFacts>) {
    this.outcome = outcome;
    this.answer = answer;
    this.facts = facts;
  }
}

/** What the rules make of a call, by what is known of its server now. */
export interface Verdict {
  facts: CallFacts;
  /** Absent when no check of a server could change the verdict. */
  server?: Destination;
  /** The params to forward, or what to answer in their place. */
  action: JsonObject | Answered;
  /** Asks the user, and rejects with an `Answered` unless the call is approved. */
  approve?(options: RouteOptions): Promise<void>;
  /** Makes the server's result fit for the client. */
  finish?(result: JsonObject): JsonObject | Promise<JsonObject>;
}

/** A role or a pack, as calls meet it. */
export interface CallRules {
  decide(name: string, params: JsonObject): Verdict | Promise<Verdict>;
  /** The answer when the server could not be checked, or failed after the call `wasSent`. */
  explain(error: unknown, verdict: Verdict, wasSent: boolean): Answered;
  record?(call: CallRecord, result?: JsonObject): void;
}

/** Decides a call, forwards it once if it may go on, and logs it. */
export async function callTool(
  rules: CallRules,
  params: JsonObject | undefined,
  options: RouteOptions,
): Promise<JsonObject> {
  const name = params?.name;
  if (typeof name !== "string" || name === "") {
    throw invalidParams('tools/call needs the "name" of a tool');
  }
  let started = performance.now();
  const first = rules.decide(name, params!);
  // A verdict that took time may be older than the server's latest check, and a tool that is
  // missing may be about to register.
  const isSettled = !(first instanceof Promise || first.action instanceof Answered);
  const ready = isSettled ? first.server?.ready : undefined;
  let verdict = first instanceof Promise ? await first : first;
  let wasSent = false;

  /** Decides again once the server is checked, unless it is given as checked already. */
  const admit = async (upstream?: Upstream): Promise<Upstream> => {
    if (upstream === undefined && verdict.server !== undefined) {
      upstream = await verdict.server.checked(options, verdict.facts.tool);
      verdict = await rules.decide(name, params!);
    }
    if (verdict.action instanceof Answered) throw verdict.action;
    return upstream!;
  };
  const record = (outcome: CallOutcome, result?: JsonObject, more?: Answered["facts"]): void => {
    if (rules.record === undefined) return;
    const duration = performance.now() - started;
    const facts = { ...verdict.facts, ...more };
    rules.record({
      version: 1,
      time: new Date(Date.now() - duration).toISOString(),
      ...facts,
      tool: facts.tool.slice(0, LOGGED_NAME_LENGTH),
      outcome,
      durationMs: Math.round(duration * 10) / 10,
      resultBytes: result === undefined ? 0 : encoder.encode(JSON.stringify(result)).length,
    }, result);
  };

  try {
    let upstream = await admit(ready);
    // The user may take minutes, in which a tool can change or a path come to mean another file.
    for (let shown; verdict.approve && shown !== (shown = JSON.stringify(verdict.action));) {
      await verdict.approve(options);
      started = performance.now();
      upstream = await admit();
    }
    wasSent = true;
    const beforeResend = async (): Promise<void> => {
      wasSent = false;
      await admit();
      wasSent = true;
    };
    const sent = await verdict.server!.send(upstream, "tools/call", verdict.action as JsonObject, {
      ...options,
      beforeResend,
    });
    const result = verdict.finish === undefined ? sent : await verdict.finish(sent);
    const ordinary = sent.isError === true ? "tool-error" : "ok";
    record(sent.resultType === "input_required" ? "input-required" : ordinary, result);
    return result;
  } catch (error) {
    const { outcome, answer, facts } = error instanceof Answered
      ? error
      : rules.explain(error, verdict, wasSent);
    const isOk = outcome === "ok" && !(answer instanceof GatewayError);
    record(
      wasSent && options.signal?.aborted ? "cancelled" : outcome,
      isOk ? answer : undefined,
      facts,
    );
    if (answer instanceof GatewayError) throw answer;
    return answer;
  }
}
