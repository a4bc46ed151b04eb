import { isObject, type JsonObject } from "./json.ts";

/** What other APIs and the Python SDK's field names call MCP's fields. */
const MCP_NAMES: ReadonlyMap<string, string> = new Map([
  ["input_schema", "inputSchema"],
  ["parameters", "inputSchema"],
  ["output_schema", "outputSchema"],
]);

/** A tool saved in Anthropic's or OpenAI's form, in MCP's. Anything else is returned as it is. */
export function toMcpForm(entry: unknown): unknown {
  if (!isObject(entry) || Object.hasOwn(entry, "inputSchema")) return entry;
  const isOpenAi = entry.type === "function" || isObject(entry.function);
  const definition: JsonObject = isObject(entry.function) ? entry.function : entry;
  if (!isOpenAi && !isObject(definition.input_schema ?? definition.parameters)) return entry;
  return Object.fromEntries(
    Object.entries(definition)
      .filter(([field]) => !isOpenAi || (field !== "type" && field !== "strict"))
      .map(([field, value]) => [MCP_NAMES.get(field) ?? field, value]),
  );
}
