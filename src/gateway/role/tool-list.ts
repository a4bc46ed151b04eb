// The list of tools that one client gets, in a form that it takes, and word of each change to it.

import { settlesWithin, sleep } from "../../live/time.ts";
import { memoize } from "../../manifest/collections.ts";
import { isObject, type JsonObject, withoutAbsent } from "../../manifest/json.ts";
import type { Tool } from "../../manifest/tool.ts";
import { knownClient } from "../../policy/guard/clients.ts";
import type { Guard, GuardedTool } from "../../policy/guard/guard.ts";
import type { Listing } from "../../policy/guard/listing.ts";
import { repairOutputSchema, repairSchema } from "../../schema/repair.ts";
import type { ClientSide } from "../router.ts";
import type { Logger } from "../settings.ts";
import { TOOLS_CHANGED } from "../upstream.ts";

/** Gemini CLI and Claude Code give the model a new tool only if they have it before the result. */
const RELIST_MS = { asking: 1_500, taking: 100 };

const outputSchemas = new Map<string, JsonObject>();

export class ToolList {
  readonly listing: Listing;
  readonly #client: ClientSide;
  /** Resolves at the listing that follows an announcement. */
  #relisted?: PromiseWithResolvers<void>;

  constructor(guard: Guard, client: ClientSide, logger: Logger) {
    this.#client = client;
    const schemaOf = memoize(({ server, name, definition }: GuardedTool) => {
      const repair = repairSchema(definition.inputSchema, client.name);
      if ("schema" in repair) return repair.schema;
      logger.warn(`${server}/${name} is left out of the list: ${repair.reason}`);
    });
    this.listing = guard.listing({
      adapt: (definition, tool) => schemaOf(tool) && { ...definition, inputSchema: schemaOf(tool) },
    });
  }

  /** Whether the next listing is one that the gateway has asked for. */
  get isAnnounced(): boolean {
    return this.#relisted !== undefined;
  }

  async tools(): Promise<Tool[]> {
    const relisted = this.#relisted;
    this.#relisted = undefined;
    const tools = await this.listing.tools();
    relisted?.resolve();
    return tools.map(withoutBadFields);
  }

  /** Says that the list has changed, and resolves when the client has had time to take it in. */
  async announce(): Promise<void> {
    const { promise } = this.#relisted ??= Promise.withResolvers();
    this.#client.notify(TOOLS_CHANGED);
    if (knownClient(this.#client.name)?.listsAfterResult) return;
    if (await settlesWithin(promise, RELIST_MS.asking)) await sleep(RELIST_MS.taking);
  }
}

/** The official SDKs reject every server's tools over one optional field of the wrong type. */
function withoutBadFields(tool: Tool): Tool {
  const { title, description, annotations, icons, execution, _meta, outputSchema } = tool;
  const ifText = (value: unknown): unknown => typeof value === "string" ? value : undefined;
  const isFitHint = ([key, value]: [string, unknown]): boolean =>
    key === "title"
      ? typeof value === "string"
      : !key.endsWith("Hint") || typeof value === "boolean";
  return withoutAbsent({
    ...tool,
    title: ifText(title),
    description: ifText(description),
    annotations: isObject(annotations)
      ? Object.fromEntries(Object.entries(annotations).filter(isFitHint))
      : undefined,
    icons: Array.isArray(icons) ? icons.filter((icon) => ifText(icon?.src)) : undefined,
    execution: isObject(execution) ? execution : undefined,
    _meta: isObject(_meta) ? _meta : undefined,
    outputSchema: isObject(outputSchema) ? outputSchemaOf(outputSchema) : undefined,
  }) as Tool;
}

/** A server's tools often share a large output schema, which is then repaired only once. */
function outputSchemaOf(schema: JsonObject): JsonObject {
  const text = JSON.stringify(schema);
  if (!outputSchemas.has(text)) outputSchemas.set(text, repairOutputSchema(schema));
  return outputSchemas.get(text)!;
}
