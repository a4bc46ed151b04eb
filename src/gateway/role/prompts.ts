// The prompts of a role's servers: listed from the lock, and named as tools are.

import { readPrompts } from "../../live/list.ts";
import { asObject, type JsonObject, mapStrings } from "../../manifest/json.ts";
import { gatewayNames } from "../../policy/guard/names.ts";
import { textFingerprints } from "../../policy/lock/compare.ts";
import { quoted } from "../../policy/shape.ts";
import { invalidParams } from "../messages.ts";
import type { RouteOptions } from "../router.ts";
import type { LazyServer } from "./server.ts";
import type { RoleServers } from "./servers.ts";

interface LockedPrompt {
  server: string;
  name: string;
  definition: JsonObject;
}

export class Prompts {
  readonly #servers: RoleServers;
  readonly #byName: Map<unknown, LockedPrompt>;

  constructor(servers: RoleServers) {
    this.#servers = servers;
    const prompts = servers.all.flatMap(({ lock }) =>
      (lock.prompts ?? []).map((definition) => (
        { server: lock.server, name: String(definition.name), definition }
      ))
    );
    this.#byName = new Map(gatewayNames(prompts).map((name, index) => [name, prompts[index]]));
  }

  list(): JsonObject[] {
    return [...this.#byName].map(([name, { definition }]) => ({ ...definition, name }));
  }

  /** The server of a listed prompt, and the prompt's name there. */
  find(listedName: unknown): { server: LazyServer; name: string } {
    const prompt = this.#byName.get(listedName);
    if (prompt !== undefined) {
      return { server: this.#servers.get(prompt.server)!, name: prompt.name };
    }
    throw invalidParams(`There is no prompt ${quoted(String(listedName))}`);
  }

  async get(params: JsonObject | undefined, options: RouteOptions): Promise<JsonObject> {
    const { server, name } = this.find(params?.name);
    const { lock } = server;
    const { definition } = this.#byName.get(params?.name)!;
    const upstream = await server.checked(options);
    const { connection } = upstream;
    const live = (await readPrompts(connection)).filter((prompt) => prompt.name === name);
    const [then, now] = [[definition], mapStrings(live, connection.redact)].map((prompts) =>
      textFingerprints({ tools: [], prompts }, lock.entry.pin === "schema").prompts
    );
    if (then !== now) {
      throw invalidParams(
        `The prompt ${quoted(name)} has changed since it was reviewed. See the change with ` +
          `toolfit check, and accept it with toolfit sync --accept=${server.name}`,
      );
    }
    const { arguments: args, _meta } = params!;
    const sent = { name, arguments: args, _meta };
    const result = await server.send(upstream, "prompts/get", sent, options);
    const mayRead = !lock.capabilities?.resources ||
      this.#servers.resources.servers.includes(server);
    return mayRead ? result : withoutResources(result, server.name);
  }
}

/** A prompt can carry any of its server's resources, chosen by an argument that no rule sees. */
function withoutResources(result: JsonObject, server: string): JsonObject {
  if (!Array.isArray(result.messages)) return result;
  const why = `the role does not name ${quoted(server)} under "resources"`;
  const text = `[toolfit left out a resource: ${why}]`;
  const messages = result.messages.map(asObject).map((message) =>
    asObject(message.content).type === "resource"
      ? { ...message, content: { type: "text", text } }
      : message
  );
  return { ...result, messages };
}
