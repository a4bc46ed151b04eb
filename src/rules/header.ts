import type { SchemaProblem } from "../schema/check.ts";
import type { SchemaNode } from "./view.ts";

const KEYWORD = "x-mcp-header";
const HTTP_TOKEN = /^[!#$%&'*+.^_`|~0-9A-Za-z-]+$/;
const HEADER_TYPES: readonly unknown[] = ["string", "integer", "boolean"];

/** The uses of `x-mcp-header` for which MCP has an HTTP client discard the tool. */
export function headerProblems(nodes: readonly SchemaNode[]): SchemaProblem[] {
  const problems: SchemaProblem[] = [];
  const taken = new Set<string>();
  const fault = (name: unknown, type: unknown): string | undefined => {
    if (typeof name !== "string" || !HTTP_TOKEN.test(name)) return "must be an HTTP header name";
    if (taken.has(name.toLowerCase())) return "repeats another parameter's header";
    taken.add(name.toLowerCase());
    return HEADER_TYPES.includes(type) ? undefined : "needs a string, integer or boolean parameter";
  };
  nodes.forEach(({ schema, path }) => {
    const cause = schema[KEYWORD] === undefined ? undefined : fault(schema[KEYWORD], schema.type);
    if (cause) problems.push({ path: [...path, KEYWORD], message: `"${KEYWORD}" ${cause}` });
  });
  return problems;
}
