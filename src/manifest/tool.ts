import { isObject, type JsonObject } from "./json.ts";

/** A tool's definition exactly as the server sent it. Only its name is known to be valid. */
export interface Tool {
  /** The name that a client calls it by. */
  name: string;
  /** `description`, `inputSchema`, `annotations` and whatever else was sent. */
  [field: string]: unknown;
}

/** Whether an entry of a tool list has what it takes to be listed: a name. */
export function isTool(entry: unknown): entry is Tool {
  return isObject(entry) && typeof entry.name === "string" && entry.name !== "";
}

/** The description, or the empty string where it is absent or not text. */
export function descriptionOf(tool: Tool): string {
  return typeof tool.description === "string" ? tool.description : "";
}

/** The display title, from the tool or from its annotations. */
export function titleOf(tool: Tool): string {
  const title = tool.title ?? annotationsOf(tool).title;
  return typeof title === "string" ? title : "";
}

/** The input schema, or an empty one where it is absent or not an object. */
export function inputSchemaOf(tool: Tool): JsonObject {
  return isObject(tool.inputSchema) ? tool.inputSchema : {};
}

/** The annotations, or none where they are absent or not an object. */
export function annotationsOf(tool: Tool): JsonObject {
  return isObject(tool.annotations) ? tool.annotations : {};
}
