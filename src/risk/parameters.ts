import { searchText, splitWords, wordSet } from "../language/words.ts";
import { memoizeRecent } from "../manifest/collections.ts";
import { isObject, type JsonObject } from "../manifest/json.ts";
import { inputSchemaOf, type Tool } from "../manifest/tool.ts";
import { resolveRef } from "../schema/walk.ts";

/** One of a tool's parameters. */
export interface Parameter {
  name: string;
  /** The words of its name. */
  words: readonly string[];
  /** Those words, with spaces between them. */
  phrase: string;
  /** Their `searchText`. */
  spaced: string;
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

const MAX_DEPTH = 2;
const MAX_SCHEMAS = 2_000;
const ACTION_NAMES = wordSet(
  "action actions method operation operations op command subcommand verb",
);
const LAST_WORDS = new Set([...ACTION_NAMES, "type", "name", "mode"]);

/** A tool's parameters and those nested just inside them, each schema visited once. */
export function parametersOf(tool: Tool): Parameter[] {
  const root = inputSchemaOf(tool);
  const found: Parameter[] = [];
  const seen = new Set<JsonObject>();
  // Breadth first, so that the limit on schemas drops the deepest ones.
  const queue = [{ schema: root, depth: 0, needed: true }];
  for (const { schema, depth, needed } of queue) {
    if (seen.has(schema) || seen.size >= MAX_SCHEMAS) continue;
    seen.add(schema);
    for (const inner of alternatives(root, schema)) queue.push({ schema: inner, depth, needed });
    if (!isObject(schema.properties)) continue;
    const required = new Set(Array.isArray(schema.required) ? schema.required : []);
    for (const name of Object.keys(schema.properties)) {
      const parameter = readParameter(name, schema.properties[name], root);
      parameter.required = needed && required.has(name);
      parameter.depth = depth;
      found.push(parameter);
      if (depth === MAX_DEPTH || isLeaf(parameter.schema)) continue;
      queue.push({ schema: parameter.schema, depth: depth + 1, needed: parameter.required });
    }
  }
  return found;
}

// A server gives the same few names to the parameters of tool after tool.
const wordsOfName = memoizeRecent((name) => {
  const words = splitWords(name);
  return { words, phrase: words.join(" "), spaced: searchText(words) };
});

/** Reads one parameter. `root` is the schema that its references point into. */
export function readParameter(name: string, declared: unknown, root: JsonObject = {}): Parameter {
  const written = isObject(declared) ? declared : {};
  const schema = dereference(root, written);
  const text = written.description ?? schema.description;
  const description = typeof text === "string" ? text : "";
  const values = valuesOf(schema);
  if (!isLeaf(schema)) {
    for (const one of alternatives(root, schema)) {
      values.push(...valuesOf(one));
    }
  }
  const { words, phrase, spaced } = wordsOfName(name.slice(0, 200));
  return { name, words, phrase, spaced, schema, description, values, required: false, depth: 0 };
}

function valuesOf(schema: JsonObject): string[] {
  if (!Array.isArray(schema.enum)) return typeof schema.const === "string" ? [schema.const] : [];
  return schema.enum.slice(0, 500).filter((value) => typeof value === "string");
}

/** Whether a schema holds no other, which is true of most parameters. */
function isLeaf({ properties, items, anyOf, oneOf, allOf, $ref }: JsonObject): boolean {
  return (properties ?? items ?? anyOf ?? oneOf ?? allOf ?? $ref) === undefined;
}

function dereference(root: JsonObject, schema: JsonObject): JsonObject {
  const target = typeof schema.$ref === "string" ? resolveRef(root, schema.$ref) : undefined;
  return isObject(target) && schema.properties === undefined ? target : schema;
}

function alternatives(root: JsonObject, schema: JsonObject): JsonObject[] {
  const target = dereference(root, schema);
  const found = target === schema ? [] : [target];
  for (const members of [schema.anyOf, schema.oneOf, schema.allOf, schema.items]) {
    if (members === undefined) continue;
    for (const member of Array.isArray(members) ? members.slice(0, 100) : [members]) {
      if (isObject(member)) found.push(dereference(root, member));
    }
  }
  return found;
}

/** Whether a parameter picks which of several things its tool does, as `action` or `method` do. */
export function picksAction({ words, phrase, depth, required }: Parameter): boolean {
  if (!LAST_WORDS.has(words[words.length - 1])) return false;
  const name = phrase.replace(/ (type|name)$/, "").replace(/^(http|request) /, "");
  // `merge_method` and `payment_method` say how a thing is done, not what.
  const named = ACTION_NAMES.has(name) || / (action|operation|command)$/.test(name);
  return (named && (depth === 0 || required)) || (phrase === "mode" && depth === 0);
}
