import { isObject, type JsonObject } from "../manifest/json.ts";
import { inputSchemaOf, type Tool } from "../manifest/tool.ts";
import { resolveRef } from "../schema/walk.ts";
import { splitWords, wordSet } from "../language/words.ts";

/** One of a tool's parameters, as far as its words go. */
export interface Parameter {
  /** Its name as declared. */
  name: string;
  /** The words of its name. */
  words: string[];
  /** Its schema, a local reference followed. */
  schema: JsonObject;
  /** Its description, or the empty string. */
  description: string;
  /** The strings that it may be, when the schema lists them. */
  values: string[];
  /** Whether every call must give it. */
  required: boolean;
  /** How many objects it lies inside: 0 for a parameter of the tool itself. */
  depth: number;
}

const DEEPEST = 2;
const MOST_SCHEMAS = 2_000;
const ACTION_NAMES = wordSet(
  "action actions method operation operations op command subcommand verb",
);

/** A tool's parameters and those nested just inside them, each schema visited once. */
export function parametersOf(tool: Tool): Parameter[] {
  const root = inputSchemaOf(tool);
  const found: Parameter[] = [];
  const seen = new Set<JsonObject>();
  // Breadth first, so that the limit on schemas drops the deepest ones.
  const queue = [{ schema: root, depth: 0, needed: true }];
  for (const { schema, depth, needed } of queue) {
    if (seen.has(schema) || seen.size >= MOST_SCHEMAS) continue;
    seen.add(schema);
    for (const inner of alternatives(root, schema)) queue.push({ schema: inner, depth, needed });
    if (!isObject(schema.properties)) continue;
    const required = new Set(Array.isArray(schema.required) ? schema.required : []);
    for (const [name, declared] of Object.entries(schema.properties)) {
      const parameter = readParameter(name, declared, root);
      parameter.required = needed && required.has(name);
      parameter.depth = depth;
      found.push(parameter);
      if (depth === DEEPEST) continue;
      queue.push({ schema: parameter.schema, depth: depth + 1, needed: parameter.required });
    }
  }
  return found;
}

/** Reads one parameter. `root` is the schema that its references point into. */
export function readParameter(name: string, declared: unknown, root: JsonObject = {}): Parameter {
  const written = isObject(declared) ? declared : {};
  const schema = followed(root, written);
  const description = written.description ?? schema.description;
  const values: string[] = [];
  for (const option of [schema, ...alternatives(root, schema)]) {
    for (const value of Array.isArray(option.enum) ? option.enum.slice(0, 500) : [option.const]) {
      if (typeof value === "string") values.push(value);
    }
  }
  return {
    name,
    words: splitWords(name.slice(0, 200)),
    schema,
    description: typeof description === "string" ? description : "",
    values,
    required: false,
    depth: 0,
  };
}

function followed(root: JsonObject, schema: JsonObject): JsonObject {
  const target = typeof schema.$ref === "string" ? resolveRef(root, schema.$ref) : undefined;
  return isObject(target) && schema.properties === undefined ? target : schema;
}

function alternatives(root: JsonObject, schema: JsonObject): JsonObject[] {
  const found: JsonObject[] = [];
  const target = followed(root, schema);
  if (target !== schema) found.push(target);
  for (const members of [schema.anyOf, schema.oneOf, schema.allOf, schema.items]) {
    if (members === undefined) continue;
    for (const member of Array.isArray(members) ? members.slice(0, 100) : [members]) {
      if (isObject(member)) found.push(followed(root, member));
    }
  }
  return found;
}

/** Whether a parameter picks which of several things its tool does, as `action` or `method` do. */
export function picksAction({ words, depth, required }: Parameter): boolean {
  const name = words.join(" ").replace(/ (type|name)$/, "").replace(/^(http|request) /, "");
  // `merge_method` and `payment_method` say how a thing is done, not what.
  const named = ACTION_NAMES.has(name) || / (action|operation|command)$/.test(name);
  return (named && (depth === 0 || required)) || (words.join() === "mode" && depth === 0);
}
