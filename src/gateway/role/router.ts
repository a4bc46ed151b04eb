// The gateway for a role: one MCP server in front of many. What the lock can answer, it does.

import { META, metaOf, withoutMeta } from "../../live/protocol.ts";
import { sleep } from "../../live/time.ts";
import { asObject, type JsonObject, withoutAbsent } from "../../manifest/json.ts";
import { VERSION } from "../../manifest/version.ts";
import type { Lock } from "../../policy/lock/types.ts";
import { quoted } from "../../policy/shape.ts";
import { callTool } from "../calls.ts";
import { GatewayError, methodNotFound, toRpcError } from "../messages.ts";
import type { ClientSide, Introduction, RouteOptions, Router } from "../router.ts";
import { RoleCalls } from "./calls.ts";
import { Prompts } from "./prompts.ts";
import { RoleServers, type RoleSettings } from "./servers.ts";

export class RoleRouter implements Router {
  readonly #servers: RoleServers;
  readonly #calls: RoleCalls;
  readonly #prompts: Prompts;

  constructor(settings: RoleSettings, client: ClientSide) {
    this.#servers = new RoleServers(settings, client);
    this.#prompts = new Prompts(this.#servers);
    this.#calls = new RoleCalls(this.#servers, client.capabilities, settings.record);
  }

  introduce(): Introduction {
    const locks = this.#servers.all.map(({ lock }) => lock);
    const ifAny = (name: string): JsonObject | undefined =>
      locks.some(({ capabilities }) => capabilities?.[name]) ? {} : undefined;
    const { servers } = this.#servers.resources;
    const subscribe = servers.some(({ lock }) => asObject(lock.capabilities!.resources).subscribe);
    return {
      capabilities: withoutAbsent({
        tools: { listChanged: true },
        prompts: ifAny("prompts"),
        resources: servers.length === 0 ? undefined : { listChanged: true, subscribe },
        completions: ifAny("completions"),
        logging: ifAny("logging"),
      }),
      serverInfo: {
        name: "toolfit",
        version: VERSION,
        ...locks.length === 1 && locks[0].serverInfo,
      },
      instructions: instructionsOf(locks),
    };
  }

  async checked(): Promise<void> {
    // A call that has just arrived takes a moment to reach its server.
    await sleep(0);
    await Promise.all(this.#servers.all.map((server) => server.started()));
  }

  request(
    method: string,
    asked: JsonObject | undefined,
    given: RouteOptions,
  ): Promise<JsonObject> {
    const { redact } = this.#servers;
    const { onProgress } = given;
    // Each server has been told its share of them.
    const declares = META.capabilities in metaOf(asked);
    const params = declares ? withoutMeta(asked, [META.capabilities]) : asked;
    const options: RouteOptions = onProgress === undefined
      ? given
      : { ...given, onProgress: (progress) => onProgress(redact(progress)) };
    if (method === "tools/call") return callTool(this.#calls, params, options);
    if (method === "tools/list") return this.#listTools();
    return this.#route(method, params, options).then(redact, (error) => this.#rethrow(error));
  }

  notify(method: string, params: JsonObject | undefined): void {
    if (method !== "notifications/roots/list_changed") return;
    for (const { running } of this.#servers.all) running?.notify(method, params);
  }

  watch(uri: string): Promise<() => void> {
    if (this.#servers.resources.servers.length === 0) return Promise.reject(methodNotFound());
    return this.#servers.resources.watch(uri).catch((error) => this.#rethrow(error));
  }

  async close(): Promise<void> {
    await Promise.all(this.#servers.all.map((server) => server.closed()));
  }

  async #listTools(): Promise<JsonObject> {
    const { toolList, all } = this.#servers;
    // Not every server announces a change, so those that run are checked again before a call.
    if (!toolList.isAnnounced) { for (const { running } of all) running?.gate?.invalidate(); }
    return { tools: await toolList.tools() };
  }

  async #route(
    method: string,
    params: JsonObject | undefined,
    options: RouteOptions,
  ): Promise<JsonObject> {
    switch (method) {
      case "ping":
        return {};
      case "logging/setLevel":
        for (const server of this.#servers.all) server.setLogLevel(params);
        return {};
      case "prompts/list":
        return { prompts: this.#prompts.list() };
      case "prompts/get":
        return await this.#prompts.get(params, options);
      case "resources/list":
      case "resources/templates/list":
        return await this.#servers.resources.list(method, options);
      case "resources/read":
        return await this.#servers.resources.read(params, options);
      case "completion/complete":
        return await this.#complete(params, options);
      default:
        throw methodNotFound();
    }
  }

  async #complete(params: JsonObject | undefined, options: RouteOptions): Promise<JsonObject> {
    const { type, name, uri } = asObject(params?.ref);
    const { server, ...ref } = type === "ref/prompt"
      ? this.#prompts.find(name)
      : await this.#servers.resources.find(uri, options);
    if (!server.lock.capabilities?.completions) return { completion: { values: [] } };
    const { argument, context, _meta } = params!;
    const sent = { ref: { type, ...ref }, argument, context, _meta };
    return await server.request("completion/complete", sent, options);
  }

  #rethrow(error: unknown): never {
    throw new GatewayError(this.#servers.redact(toRpcError(error)));
  }
}

function instructionsOf(locks: readonly Lock[]): string | undefined {
  return locks.filter(({ instructions }) => instructions?.trim())
    .map(({ server, instructions }) =>
      `Instructions of the server ${quoted(server)}, whose tools have its name in front:\n` +
      instructions!.trim()
    ).join("\n\n") || undefined;
}
