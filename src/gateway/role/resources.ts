// The resources of the servers that a role names. A URI stays as it is, unless an earlier server
// lists the same one.

import { collectPages } from "../../live/pages.ts";
import { asObject, isObject, type JsonObject } from "../../manifest/json.ts";
import { quoted } from "../../policy/shape.ts";
import { invalidParams } from "../messages.ts";
import type { RouteOptions } from "../router.ts";
import type { LazyServer } from "./server.ts";

const LISTS = {
  "resources/list": { key: "resources", field: "uri" },
  "resources/templates/list": { key: "resourceTemplates", field: "uriTemplate" },
};
const MAX_LINKS = 10_000;

export type ResourceList = keyof typeof LISTS;

/** A resource or a template on its server. */
interface Place {
  server: LazyServer;
  uri: string;
}

export class Resources {
  readonly servers: LazyServer[];
  /** The first server to list each URI or template. */
  readonly #owners = new Map<ResourceList, Map<string, LazyServer>>();
  /** The server whose result last linked to a URI. */
  readonly #links = new Map<string, LazyServer>();
  /** The URIs that the client follows, as it wrote them. */
  readonly #watched = new Set<Place & { shown: string }>();

  constructor(servers: LazyServer[]) {
    this.servers = servers;
  }

  /** All servers' entries as one page. One that fails takes only its own away. */
  async list(method: ResourceList, options: RouteOptions): Promise<JsonObject> {
    const { key, field } = LISTS[method];
    const lists = await Promise.all(
      this.servers.map((server) =>
        collectPages("resources", async (_, params) => {
          const page = await server.request(method, params, { ...options, timeoutMs: undefined });
          return { resources: page[key], nextCursor: page.nextCursor };
        }).then(({ items }) => items.filter(isObject), () => [])
      ),
    );
    const owners = new Map<string, LazyServer>();
    this.#owners.set(method, owners);
    const entries = this.servers.flatMap((server, index) =>
      lists[index].map((entry) => {
        const uri = String(entry[field]);
        if (!owners.has(uri)) owners.set(uri, server);
        return owners.get(uri) === server ? entry : { ...entry, [field]: prefixOf(server) + uri };
      })
    );
    return { [key]: entries };
  }

  async read(params: JsonObject | undefined, options: RouteOptions): Promise<JsonObject> {
    const { server, uri } = await this.find(params?.uri, options);
    const result = await server.request("resources/read", { uri, _meta: params!._meta }, options);
    if (uri === params!.uri || !Array.isArray(result.contents)) return result;
    const contents = result.contents.map(asObject)
      .map((content) => ({ ...content, uri: prefixOf(server) + content.uri }));
    return { ...result, contents };
  }

  async watch(shown: string): Promise<() => void> {
    const watched = { ...await this.find(shown, {}), shown };
    const stop = await watched.server.watch(watched.uri);
    this.#watched.add(watched);
    return () => {
      this.#watched.delete(watched);
      stop();
    };
  }

  /** The URIs under which the client knows a resource that a server says has changed. */
  shownAs(server: string, uri: unknown): unknown[] {
    const followed = [...this.#watched].filter((one) =>
      one.server.name === server && one.uri === uri
    );
    return followed.length === 0 ? [uri] : [...new Set(followed.map(({ shown }) => shown))];
  }

  /** Remembers whose the links in a tool's result are, since no list need hold them. */
  noteLinks(server: LazyServer, { content }: JsonObject): void {
    if (this.servers.length < 2 || !this.servers.includes(server)) return;
    for (const block of Array.isArray(content) ? content.map(asObject) : []) {
      const { uri } = block.type === "resource" ? asObject(block.resource) : block;
      if (typeof uri === "string") this.#links.set(uri, server);
      if (this.#links.size > MAX_LINKS) this.#links.delete(this.#links.keys().next().value!);
    }
  }

  async find(uri: unknown, options: RouteOptions): Promise<Place> {
    if (typeof uri !== "string") {
      throw invalidParams('The request needs the "uri" of a resource');
    }
    const named = this.servers.find((server) => uri.startsWith(prefixOf(server)));
    if (named !== undefined) return { server: named, uri: uri.slice(prefixOf(named).length) };
    let server = this.servers.length === 1 ? this.servers[0] : this.#ownerOf(uri);
    if (server === undefined) {
      const lists = Object.keys(LISTS) as ResourceList[];
      await Promise.all(lists.map((method) => this.list(method, options)));
      server = this.#ownerOf(uri);
    }
    if (server !== undefined) return { server, uri };
    throw invalidParams(`There is no resource ${quoted(uri)}`, { uri });
  }

  #ownerOf(uri: string): LazyServer | undefined {
    const templates = this.#owners.get("resources/templates/list");
    const known = this.#owners.get("resources/list")?.get(uri) ?? this.#links.get(uri) ??
      templates?.get(uri);
    if (known !== undefined || this.#owners.size < 2) return known;
    // The template that fixes the most of the URI's start.
    return [...templates!].map(([template, server]) => ({ start: template.split("{")[0], server }))
      .filter(({ start }) => uri.startsWith(start))
      .sort((a, b) => b.start.length - a.start.length)[0]?.server;
  }
}

/** Goes before a URI's scheme, and leaves it a valid URI or template. */
function prefixOf({ name }: LazyServer): string {
  return `toolfit.${name.replace(/[^a-z\d]/g, (odd) => `-${odd.charCodeAt(0).toString(16)}-`)}+`;
}
