import { isObject, type JsonObject, type JsonPath } from "../manifest/json.ts";
import type { Tool } from "../manifest/tool.ts";
import { checkSchema, type SchemaProblem } from "../schema/check.ts";
import { nodesOf, type SchemaNode } from "./view.ts";

const IS = {
  "a string": (value: unknown) => typeof value === "string",
  "true or false": (value: unknown) => typeof value === "boolean",
  "an object": isObject,
  "a list": Array.isArray,
};

type FieldKinds = Readonly<Record<string, keyof typeof IS>>;

const TOOL_FIELDS: FieldKinds = {
  title: "a string",
  description: "a string",
  inputSchema: "an object",
  outputSchema: "an object",
  annotations: "an object",
  execution: "an object",
  _meta: "an object",
  icons: "a list",
};

const ANNOTATION_FIELDS: FieldKinds = {
  title: "a string",
  readOnlyHint: "true or false",
  destructiveHint: "true or false",
  idempotentHint: "true or false",
  openWorldHint: "true or false",
};

const HEADER = "x-mcp-header";
const HTTP_TOKEN = /^[!#$%&'*+.^_`|~0-9A-Za-z-]+$/;
const HEADER_TYPES: readonly unknown[] = ["string", "integer", "boolean"];

/** All that makes a named tool invalid under MCP. Paths start at the tool. */
export function definitionProblems(
  tool: Tool,
  nodes: readonly SchemaNode[] = nodesOf(tool),
): SchemaProblem[] {
  const { inputSchema, outputSchema, annotations } = tool;
  return [
    inputSchema === undefined ? [{ path: [], message: '"inputSchema" is missing' }] : [],
    fieldProblems(tool, TOOL_FIELDS, []),
    isObject(annotations) ? fieldProblems(annotations, ANNOTATION_FIELDS, ["annotations"]) : [],
    isObject(inputSchema) ? within("inputSchema", inputProblems(inputSchema)) : [],
    iconProblems(tool.icons),
    headerProblems(nodes),
    isObject(outputSchema) ? within("outputSchema", checkSchema(outputSchema)) : [],
  ].flat();
}

function inputProblems(schema: JsonObject): SchemaProblem[] {
  const problems = checkSchema(schema);
  if (schema.type === "object") return problems;
  return [
    { path: ["type"], message: 'The input schema must have "type": "object"' },
    ...problems.filter(({ path }) => path[0] !== "type"),
  ];
}

function fieldProblems(object: JsonObject, kinds: FieldKinds, path: JsonPath): SchemaProblem[] {
  const problems: SchemaProblem[] = [];
  for (const field in kinds) {
    if (object[field] === undefined || IS[kinds[field]](object[field])) continue;
    problems.push({ path: [...path, field], message: `"${field}" must be ${kinds[field]}` });
  }
  return problems;
}

function iconProblems(icons: unknown): SchemaProblem[] {
  const index = Array.isArray(icons)
    ? icons.findIndex((icon) => typeof icon?.src !== "string")
    : -1;
  return index < 0 ? [] : [{ path: ["icons", index], message: 'An icon must have a "src"' }];
}

function within(field: string, problems: readonly SchemaProblem[]): SchemaProblem[] {
  return problems.map(({ path, message }) => ({ path: [field, ...path], message }));
}

/** The uses of `x-mcp-header` for which MCP has an HTTP client discard the tool. */
function headerProblems(nodes: readonly SchemaNode[]): SchemaProblem[] {
  const problems: SchemaProblem[] = [];
  const taken = new Set<string>();
  const problemOf = (name: unknown, type: unknown): string | undefined => {
    if (typeof name !== "string" || !HTTP_TOKEN.test(name)) return "must be an HTTP header name";
    if (taken.has(name.toLowerCase())) return "repeats another parameter's header";
    taken.add(name.toLowerCase());
    return HEADER_TYPES.includes(type) ? undefined : "needs a string, integer or boolean parameter";
  };
  nodes.forEach(({ schema, path }) => {
    const cause = schema[HEADER] === undefined ? undefined : problemOf(schema[HEADER], schema.type);
    if (cause) problems.push({ path: [...path, HEADER], message: `"${HEADER}" ${cause}` });
  });
  return problems;
}
