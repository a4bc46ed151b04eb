// The servers of a role for one client: how each is started and checked, and what it may tell.

import type { ClientHooks } from "../../live/connection.ts";
import type { Project } from "../../live/project/load.ts";
import { confirmedEnv, targetOf } from "../../live/project/target.ts";
import { METHOD_NOT_FOUND, type RpcResponse, SERVER_REQUESTS } from "../../live/protocol.ts";
import type { ConnectOptions } from "../../live/target.ts";
import { settlesWithin, sleep } from "../../live/time.ts";
import { type JsonObject, withoutAbsent } from "../../manifest/json.ts";
import type { Tool } from "../../manifest/tool.ts";
import type { Guard } from "../../policy/guard/guard.ts";
import type { CallRules } from "../calls.ts";
import type { ClientSide } from "../router.ts";
import type { Logger } from "../settings.ts";
import { TOOLS_CHANGED, Upstream } from "../upstream.ts";
import type { Credentials } from "./credentials.ts";
import { Resources } from "./resources.ts";
import { LazyServer } from "./server.ts";
import { ToolList } from "./tool-list.ts";

const ROOTS_MS = { answer: 2_000, taking: 50 };

/** What all the clients of one gateway share. */
export interface RoleSettings {
  project: Project;
  /** A guard of its own for each client, since each has its own servers and limits on names. */
  guardFor(client: string | undefined): Guard;
  /** Its `env` fills the policy's variables, and so reaches only the servers that name them. */
  connection: ConnectOptions;
  credentials: Credentials;
  record?: CallRules["record"];
  logger: Logger;
}

export class RoleServers {
  readonly guard: Guard;
  /** The servers that may be started, in the policy's order. */
  readonly all: LazyServer[];
  readonly resources: Resources;
  readonly toolList: ToolList;
  readonly redact: Credentials["redact"];
  readonly #settings: RoleSettings;
  readonly #client: ClientSide;

  constructor(settings: RoleSettings, client: ClientSide) {
    this.#settings = settings;
    this.#client = client;
    this.redact = settings.credentials.redact;
    this.guard = settings.guardFor(client.name);
    this.toolList = new ToolList(this.guard, client, settings.logger);
    const { servers, unlocked, resources } = this.guard.role;
    this.all = servers.filter((name) => !unlocked.includes(name)).map((name) =>
      new LazyServer(
        settings.project.locks.find(({ server }) => server === name)!,
        (onEnd) => this.#open(name, onEnd),
        (cause) => settings.logger.fail(cause, name),
      )
    );
    this.resources = new Resources(
      this.all.filter(({ name, lock }) => resources.includes(name) && lock.capabilities?.resources),
    );
  }

  get(name: string): LazyServer | undefined {
    return this.all.find((server) => server.name === name);
  }

  async #open(server: string, onEnd: ClientHooks["onEnd"]): Promise<Upstream> {
    const { project, logger, credentials, connection: { env = {}, ...options } } = this.#settings;
    const writes = this.guard.tools.some((tool) =>
      tool.server === server && tool.access !== "denied" && tool.writes
    );
    const target = targetOf(project, server, { env, writes });
    logger.hide(credentials.all());
    const { roots, sampling, elicitation } = this.#client.capabilities;
    let isFirstCheck = true;
    let rootsAsked: Promise<unknown> | undefined;
    const upstream = await Upstream.open(target, {
      ...options,
      env: confirmedEnv(project.policy.servers[server], env),
      logger,
      onEnd,
      signal: this.#client.signal,
      // The lock was made with no others, and the gateway passes on no others.
      capabilities: withoutAbsent({ roots, sampling, elicitation }),
      onStderr: (line) => logger.note(`${server}: ${line}`),
      onRequest: (method, params, signal) => {
        const answer = this.#onRequest(server, method, params, signal);
        if (method === "roots/list" && roots) rootsAsked ??= answer;
        return answer;
      },
      onNotification: (method, params) => this.#onNotification(server, method, params),
      toolCheck: {
        apply: async (tools) => {
          // The call that started the server must not overtake the roots that it asks for at start.
          if (isFirstCheck && rootsAsked && await settlesWithin(rootsAsked, ROOTS_MS.answer)) {
            await sleep(ROOTS_MS.taking);
          }
          isFirstCheck = false;
          this.#compare(server, tools);
        },
      },
    });
    credentials.follow(target, upstream.connection);
    return upstream;
  }

  #compare(server: string, tools: Tool[]): void {
    const own = this.guard.tools.filter((tool) => tool.server === server);
    const before = own.map(this.guard.admits);
    const states = this.guard.verify(server, { tools }).tools;
    const turned = own.filter((tool, index) => this.guard.admits(tool) !== before[index]);
    for (const { name } of turned.filter((tool) => !this.guard.admits(tool))) {
      this.#settings.logger.warn(
        states.get(name) === "gone"
          ? `${server}/${name} is in the lock, but the server does not offer it to this client`
          : `${server}/${name} has changed, and is withheld. See the change with toolfit check, ` +
            `and accept it with toolfit sync --accept=${server}`,
      );
    }
    if (turned.length > 0) this.#client.notify(TOOLS_CHANGED);
  }

  #onRequest(
    server: string,
    method: string,
    params: JsonObject | undefined,
    signal: AbortSignal,
  ): Promise<RpcResponse> {
    if (!SERVER_REQUESTS.has(method)) return Promise.resolve({ error: METHOD_NOT_FOUND });
    return this.#client.ask(method, this.redact(params), signal, server);
  }

  #onNotification(server: string, method: string, params: JsonObject | undefined): void {
    if (method === "notifications/message") {
      this.#client.notify(method, this.redact({ logger: server, ...params }));
    } else if (method === "notifications/elicitation/complete") {
      this.#client.notify(method, this.redact(params));
    } else if (this.resources.servers.some(({ name }) => name === server)) {
      if (method === "notifications/resources/updated") {
        for (const uri of this.resources.shownAs(server, params?.uri)) {
          this.#client.notify(method, this.redact({ ...params, uri }));
        }
      } else if (method.startsWith("notifications/resources/")) this.#client.notify(method);
    }
  }
}
