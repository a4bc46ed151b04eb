import { isObject, type JsonObject, type JsonPath } from "../manifest/json.ts";
import type { Tool } from "../manifest/tool.ts";
import type { ProfiledTool } from "../risk/types.ts";
import { forEachChild } from "../schema/walk.ts";

const SIMPLE_KEYWORDS = new Set(["type", "description", "title", "default", "minimum"]);

/** A schema inside a tool's input schema. The path starts at the tool. */
export interface SchemaNode {
  schema: JsonObject;
  path: JsonPath;
}

/** A tool with its input schema walked once, for all rules to share. */
export interface ToolView extends ProfiledTool {
  /** The input schema, then the schemas inside it, less the simple ones. Empty where it has none. */
  nodes: readonly SchemaNode[];
  /** The same for the output schema. */
  outputNodes: readonly SchemaNode[];
}

/** One of a tool's schemas, then every schema written inside it that is not simple. */
export function nodesOf(tool: Tool, field: string = "inputSchema"): SchemaNode[] {
  const nodes: SchemaNode[] = [];
  function visit(schema: JsonObject, path: JsonPath): void {
    nodes.push({ schema, path });
    forEachChild(schema, (child, keyword, member) => {
      if (isSimple(child)) return;
      visit(child, path.concat(member === undefined ? [keyword] : [keyword, member]));
    });
  }
  const root = tool[field];
  if (isObject(root)) visit(root, [field]);
  return nodes;
}

/** Most parameters have one type and some notes, and no rule has anything to say of those. */
function isSimple(schema: JsonObject): boolean {
  for (const keyword in schema) if (!SIMPLE_KEYWORDS.has(keyword)) return false;
  return typeof schema.type === "string" && schema.type !== "array";
}
