// What a role makes of a call. The guard decides; this puts its word into the protocol's terms.

import { ServerError } from "../../live/failure.ts";
import { FULL_CLIENT } from "../../live/full-client.ts";
import { createRedactor } from "../../live/redact.ts";
import { secretsAmong } from "../../live/secrets.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { asObject, type JsonObject } from "../../manifest/json.ts";
import type { Admission, Decision, Guard, Refusal } from "../../policy/guard/guard.ts";
import type { SearchAnswer } from "../../policy/guard/listing.ts";
import { CALL_TOOL, FIND_TOOLS } from "../../policy/guard/own-tools.ts";
import { quoted } from "../../policy/shape.ts";
import { Answered, type CallFacts, type CallRules, type Verdict } from "../calls.ts";
import { GatewayError, invalidParams, withRemedy } from "../messages.ts";
import type { RouteOptions } from "../router.ts";
import { askUser, canAsk } from "./approval.ts";
import type { RoleServers } from "./servers.ts";

/** A query is the one text of the model's that is logged. */
const LOGGED_QUERY_LENGTH = 200;

let results: Promise<typeof import("../../policy/guard/results.ts")> | undefined;

export class RoleCalls implements CallRules {
  readonly record?: CallRules["record"];
  readonly #guard: Guard;
  readonly #servers: RoleServers;
  readonly #capabilities: JsonObject;

  constructor(servers: RoleServers, capabilities: JsonObject, record: CallRules["record"]) {
    this.#guard = servers.guard;
    this.#servers = servers;
    this.#capabilities = capabilities;
    this.record = record;
  }

  decide(name: string, { arguments: args, _meta }: JsonObject): Verdict | Promise<Verdict> {
    if (name !== FIND_TOOLS && name !== CALL_TOOL) {
      return this.#verdictOn(this.#guard.decide(name, args), name, _meta);
    }
    const inner = name === CALL_TOOL ? asObject(args).name : undefined;
    return this.#servers.toolList.listing.decide(name, args).then((decision) =>
      decision.verdict === "answer"
        ? this.#answerSearch(decision)
        : this.#verdictOn(decision, typeof inner === "string" ? inner : name, _meta)
    );
  }

  async #answerSearch(
    { query, found, outside, listChanged, result }: SearchAnswer,
  ): Promise<Verdict> {
    if (listChanged) await this.#servers.toolList.announce();
    const redact = createRedactor(secretsAmong([query, ...query.split(/\s+/)]));
    const facts = {
      role: this.#guard.role.name,
      server: "",
      tool: FIND_TOOLS,
      query: redact(this.#servers.redact(query)).slice(0, LOGGED_QUERY_LENGTH),
      found: found.length,
      outside: outside.length === 0
        ? undefined
        : outside.map((tool) => `${tool.server}/${tool.name}`),
    };
    return { facts, action: new Answered("ok", { ...result }) };
  }

  #verdictOn(decision: Decision, name: string, _meta: unknown): Verdict {
    const { tool } = decision;
    const facts: CallFacts = {
      role: this.#guard.role.name,
      server: tool?.server ?? "",
      tool: tool?.name ?? this.#servers.redact(name),
    };
    const server = tool && this.#servers.get(tool.server);
    if ("reason" in decision) {
      if (decision.reason !== "tool-changed") return { facts, action: this.#refuse(decision) };
      // The change may have been undone since.
      return { facts, server, action: this.#refuse(this.#withOtherCause(decision)) };
    }
    const asks = decision.verdict === "ask";
    if (asks && !canAsk(this.#capabilities)) {
      return { facts, action: this.#refuse(this.#guard.unapproved(decision, "cannot-ask")) };
    }
    return {
      facts,
      server,
      // No other key goes along: a lenient server could read one as the name or the arguments.
      action: { name: decision.tool.name, arguments: decision.arguments, _meta },
      approve: asks ? (options) => this.#approve(decision, options) : undefined,
      finish: (result) => this.#finish(decision, result, facts),
    };
  }

  explain(error: unknown, { facts: { server } }: Verdict, wasSent: boolean): Answered {
    const { redact } = this.#servers;
    if (wasSent && error instanceof ServerError && error.rpc !== undefined) {
      return new Answered("error", new GatewayError(redact(error.rpc)));
    }
    const what = wasSent
      ? `toolfit got no result from the server ${quoted(server)}. The call may have run, and was ` +
        "not repeated"
      : `toolfit did not pass on the call: the server ${quoted(server)} is not available`;
    const content = [{ type: "text", text: redact(`${what}.\n${withRemedy(error)}`) }];
    const reason = error instanceof ToolfitError ? error.code : undefined;
    return new Answered(wasSent ? "error" : "withheld", { isError: true, content }, { reason });
  }

  #refuse({ verdict, reason, rule, parameter, message, remedy, result }: Refusal): Answered {
    const { redact } = this.#servers;
    return new Answered(
      reason === "tool-changed" || reason === "not-locked" ? "withheld" : "refused",
      verdict === "outside" ? invalidParams(redact(`${message}. ${remedy}`)) : redact(result),
      // An undeclared name is the model's own text, as an argument is.
      {
        reason,
        rule: rule?.text,
        parameter: reason === "undeclared-parameter" ? undefined : parameter,
      },
    );
  }

  /** A lock holds what a client with every capability is offered, which sync would not change. */
  #withOtherCause(refusal: Refusal): Refusal {
    const lacking = Object.keys(FULL_CLIENT.capabilities).filter((name) =>
      !this.#capabilities[name]
    );
    if (lacking.length === 0) return refusal;
    const text = `${refusal.result.content[0].text} If that shows no change, the server offers ` +
      `the tool as locked only to a client with ${lacking.join(" or ")}.`;
    return { ...refusal, result: { isError: true, content: [{ type: "text", text }] } };
  }

  async #approve(call: Admission, options: RouteOptions): Promise<void> {
    const answer = await askUser(call, options).catch(() => "not-approved" as const);
    if (answer !== "approved") throw this.#refuse(this.#guard.unapproved(call, answer));
  }

  async #finish({ tool }: Admission, sent: JsonObject, facts: CallFacts): Promise<JsonObject> {
    // Before the cut, which could leave half of a secret.
    const result = this.#servers.redact(sent);
    this.#servers.resources.noteLinks(this.#servers.get(tool.server)!, result);
    const limit = this.#guard.role.role.maxResultTokens;
    // A small result need not load the token counter. An image costs more than its bytes can.
    if (limit === undefined) return result;
    const json = JSON.stringify(result);
    if (json.length * 3 <= limit && !json.includes('"image"')) return result;
    const { cutResult } = await (results ??= import("../../policy/guard/results.ts"));
    const cut = cutResult(result, limit, tool.definition.outputSchema);
    if (cut !== result) facts.cut = true;
    return cut;
  }
}
