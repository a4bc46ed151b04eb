// The gateway with one server, which a pack limits. All but its tools passes through.

import type { Connection, Era } from "../../live/connection.ts";
import { messageOf, ServerError } from "../../live/failure.ts";
import type { ConnectOptions, Target } from "../../live/target.ts";
import { asObject, type JsonObject, withoutAbsent } from "../../manifest/json.ts";
import { isTool, type Tool } from "../../manifest/tool.ts";
import type { CallRecord } from "../../pack/call-log.ts";
import type { Pack } from "../../pack/types.ts";
import { compactTool } from "../../schema/compact.ts";
import { Answered, type CallRules, callTool, type Destination, type Verdict } from "../calls.ts";
import { digestOf } from "../gate.ts";
import { GatewayError, invalidParams, methodNotFound, toRpcError } from "../messages.ts";
import type { ClientSide, Introduction, RouteOptions, Router } from "../router.ts";
import type { DriftPolicy, Logger } from "../settings.ts";
import { CLIENT_NOTIFICATIONS, TOOLS_CHANGED, Upstream } from "../upstream.ts";
import { checkAgainstPack, instructionsChanged, type PackCheck } from "./check.ts";

const REVIEW = "See the change with toolfit replay, and accept it with --update";
/** Go and .NET match JSON keys in any case, and C ends one at a NUL. */
const READS_AS_NAME = /^name(\0|$)/i;
/** Under a pack nothing else passes: a server could take an unknown method for a call. */
const KNOWN_METHODS = new Set([
  ...["ping", "completion/complete", "logging/setLevel", "prompts/list", "prompts/get"],
  ...["list", "templates/list", "read"].map((end) => `resources/${end}`),
  ...["resources/subscribe", "resources/unsubscribe"],
  ...["get", "result", "list", "update", "cancel"].map((end) => `tasks/${end}`),
]);

/** The server, and what is enforced on it. */
export interface PackSettings {
  target: Target;
  /** A `timeoutMs` here also limits the client's requests, which otherwise have no limit. */
  connection: ConnectOptions;
  /** Without one, every tool passes. */
  pack?: Pack;
  onDrift: DriftPolicy;
  compact: boolean;
  /** The server's name in the call log. The default is the name that it gives itself. */
  name?: string;
  record?(call: CallRecord): void;
  logger: Logger;
}

export class PackRouter implements Router, CallRules {
  readonly record?: CallRules["record"];
  readonly #settings: PackSettings;
  readonly #client: ClientSide;
  readonly #kept: Set<string>;
  #upstream!: Upstream;
  #server!: Destination;
  #instructions?: string;
  #check?: PackCheck;
  #digest?: string;
  #warned = new Set<string>();

  private constructor(settings: PackSettings, client: ClientSide) {
    this.#settings = settings;
    this.#client = client;
    this.#kept = new Set(settings.pack?.tools.map(({ name }) => name));
    this.record = settings.record;
  }

  /** Starts or reaches the server, declaring the client's own capabilities. */
  static async open(settings: PackSettings, client: ClientSide): Promise<PackRouter> {
    const { target, pack, onDrift, logger } = settings;
    const router = new PackRouter(settings, client);
    const upstream = router.#upstream = await Upstream.open(target, {
      ...settings.connection,
      logger,
      signal: client.signal,
      capabilities: client.capabilities,
      onStderr: (line) => logger.note(line),
      onRequest: client.ask,
      onNotification: client.notify,
      toolCheck: pack && {
        apply: (...listing) => router.#compare(pack, ...listing),
        onIncomplete: onDrift === "warn" ? ({ message }) => logger.warn(message) : undefined,
        onFailure(error): void {
          if (!(error instanceof ServerError) || error.code === "server-exited") return;
          logger.warn(`No tool is served until the list can be checked. ${error.message}`);
        },
      },
    });
    upstream.connection.closed.then((cause) => cause && client.fail(cause));
    router.#instructions = passedInstructions(settings, upstream.connection);
    router.#server = {
      get ready(): Upstream | undefined {
        return upstream.isChecked ? upstream : undefined;
      },
      checked: (_, tool) => router.checked(tool).then(() => upstream),
      send: (_, ...request) => upstream.request(...request),
    };
    return router;
  }

  get era(): Era {
    return this.#upstream.connection.era;
  }

  /** Tasks and extensions do not carry over to the other era. */
  introduce(era: Era): Introduction {
    const { capabilities, serverInfo } = this.#upstream.connection;
    const { tasks: _tasks, extensions: _extensions, ...shared } = capabilities;
    const declared = era === this.era ? capabilities : shared;
    const tools = { ...asObject(declared.tools), listChanged: true };
    return {
      capabilities: this.#settings.pack === undefined ? declared : { ...declared, tools },
      serverInfo: {
        name: this.#settings.name ?? "server",
        version: "",
        ...passedInfo(this.#settings, serverInfo),
      },
      instructions: this.#instructions,
    };
  }

  async checked(tool?: string): Promise<void> {
    await this.#upstream.gate?.current(tool);
  }

  request(
    method: string,
    params: JsonObject | undefined,
    options: RouteOptions,
  ): Promise<JsonObject> {
    if (method === "tools/call") return callTool(this, params, options);
    if (method === "tools/list") return this.#list(params, options);
    if (this.#settings.pack === undefined || KNOWN_METHODS.has(method)) {
      return this.#upstream.request(method, params, options);
    }
    return Promise.reject(methodNotFound());
  }

  notify(method: string, params: JsonObject | undefined): void {
    const passes = this.#settings.pack === undefined || CLIENT_NOTIFICATIONS.test(method);
    if (passes) this.#upstream.notify(method, params);
  }

  watch(uri: string): Promise<() => void> {
    return this.#upstream.watch(uri);
  }

  close(): Promise<void> {
    return this.#upstream.connection.close();
  }

  decide(name: string, params: JsonObject): Verdict {
    const { pack } = this.#settings;
    const { redact, serverInfo } = this.#upstream.connection;
    const own = serverInfo.name || undefined;
    const logged = this.#settings.name ?? own ?? "server";
    const facts = {
      server: redact(logged),
      reportedName: own === undefined || own === logged ? undefined : redact(own),
      tool: redact(name),
    };
    const server = this.#server;
    if (pack === undefined) return { facts, server, action: params };
    const nameInPack = pack.redacted ? facts.tool : name;
    if (!this.#kept.has(nameInPack)) {
      return { facts, action: denied("refused", name, "it is not in the pack") };
    }
    if (Object.keys(params).some((key) => key !== "name" && READS_AS_NAME.test(key))) {
      return { facts, action: denied("refused", name, "the request names a tool twice") };
    }
    if (this.#check?.callable.has(name)) return { facts, server, action: params };
    // The model reads this, so it holds nothing that the server wrote.
    const reason = this.#check?.drift.has(nameInPack)
      ? "it has changed since the pack was saved, and is withheld until a person has reviewed it"
      : "the server no longer lists it";
    return { facts, server, action: denied("withheld", name, reason) };
  }

  explain(error: unknown, { facts }: Verdict, wasSent: boolean): Answered {
    const cause = `the server's tools could not be checked. ${messageOf(error)}`;
    if (!wasSent) return denied("withheld", facts.tool, cause);
    return new Answered("error", new GatewayError(toRpcError(error)));
  }

  /** The pack's tools as one page, or without a pack the server's own page. */
  async #list(params: JsonObject | undefined, options: RouteOptions): Promise<JsonObject> {
    const { gate } = this.#upstream;
    const page: JsonObject = gate === undefined
      ? await this.#upstream.request("tools/list", params, { ...options, exactNumbers: false })
      : await gate.fresh().then(() => ({ tools: this.#check!.tools }));
    if (!this.#settings.compact || !Array.isArray(page.tools)) return page;
    return { ...page, tools: page.tools.map((tool) => isTool(tool) ? compactTool(tool) : tool) };
  }

  #compare(pack: Pack, tools: Tool[], { redact }: Connection): void {
    const { logger, onDrift } = this.#settings;
    const check = this.#check = checkAgainstPack(pack, tools, onDrift, redact);
    const action = onDrift === "warn" ? "is served anyway" : "is withheld";
    const warnings = [
      ...[...check.drift].map(([name, how]) => `${name} ${action}: ${how}. ${REVIEW}`),
      ...check.missing.map((name) => `${name} is in the pack, but the server does not list it`),
    ];
    for (const warning of warnings) if (!this.#warned.has(warning)) logger.warn(warning);
    this.#warned = new Set(warnings);
    const before = this.#digest;
    this.#digest = digestOf(check.tools);
    if (this.#digest === before) return;
    logger.note(`${pack.server}: serving ${check.tools.length} of ${check.listed} tools`);
    if (before !== undefined) this.#client.notify(TOOLS_CHANGED);
  }
}

function denied(outcome: "refused" | "withheld", name: string, reason: string): Answered {
  const message = `toolfit did not pass on the call to ${JSON.stringify(name)}: ${reason}`;
  return new Answered(outcome, invalidParams(message));
}

/** A title, a description or an icon was never reviewed, so the pack's record is given instead. */
function passedInfo({ pack, onDrift }: PackSettings, live: Connection["serverInfo"]): JsonObject {
  if (pack === undefined || onDrift === "warn") return live;
  const { name, version } = pack.serverInfo ?? live;
  return withoutAbsent({ name, version });
}

function passedInstructions(
  { pack, onDrift, logger }: PackSettings,
  { instructions, redact }: Connection,
): string | undefined {
  if (pack === undefined || !instructionsChanged(pack, instructions, redact)) return instructions;
  const action = onDrift === "warn" ? "are passed on anyway" : "are not passed on";
  logger.warn(`The server's instructions changed, and ${action}. ${REVIEW}`);
  return onDrift === "warn" ? instructions : undefined;
}
