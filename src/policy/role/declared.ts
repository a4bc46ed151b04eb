// What a tool's own schema says of its parameters.
import { asObject, isObject, type JsonObject } from "../../manifest/json.ts";
import { inputSchemaOf, type Tool } from "../../manifest/tool.ts";
import { resolveRef, walkSchema } from "../../schema/walk.ts";
import type { ArgumentRule } from "../types.ts";

/** One parameter as its tool declares it. */
export interface Declared {
  /** The JSON types that it takes. Empty when the schema does not say. */
  types: unknown[];
  required: boolean;
  defaultValue?: unknown;
  /** Whether it takes a URL where others take a path. */
  takesUrl: boolean;
}

const KEYWORD_TYPES: [RegExp, string[]][] = [
  [/^(within|except|hosts)$/, ["string", "array"]],
  [/^(pattern|format|m..Length)$/, ["string"]],
  [/^(m..imum|exclusiveM..imum|multipleOf)$/, ["number", "integer"]],
  [/^(items|prefixItems|contains|m..Items|uniqueItems)$/, ["array"]],
  [/^(properties|required|propertyNames|\w+Properties)$/, ["object"]],
];

const cache = new WeakMap<Tool, Map<string, Declared>>();

/** A tool's own parameters, also those that stand in an `anyOf` or behind a `$ref`. */
export function declaredParameters(tool: Tool): Map<string, Declared> {
  if (cache.has(tool)) return cache.get(tool)!;
  const root = inputSchemaOf(tool);
  const required = new Set(Array.isArray(root.required) ? root.required : []);
  const found = new Map<string, Declared>();
  for (const { properties } of branches(root, root)) {
    for (const [name, schema] of Object.entries(asObject(properties))) {
      const all = branches(root, schema);
      found.set(name, {
        types: [...found.get(name)?.types ?? [], ...all.flatMap(({ type }) => type ?? [])],
        required: required.has(name),
        // Branches may differ in their defaults, so only the tool's own list counts.
        defaultValue: properties === root.properties ? all[0]?.default : undefined,
        takesUrl: /ur[il]s?$/i.test(name) || all.some(({ format }) => /^ur[il]/.test(`${format}`)),
      });
    }
  }
  cache.set(tool, found);
  return found;
}

/** The types that a rule speaks of. JSON Schema lets any other pass: `maximum` passes "900". */
export function typesOf(rule: ArgumentRule): unknown[] {
  if (!isObject(rule)) return [];
  if (rule.type !== undefined) return [rule.type].flat();
  const keywords = Object.keys(rule);
  return KEYWORD_TYPES.flatMap(([names, types]) =>
    keywords.some((keyword) => names.test(keyword)) ? types : []
  );
}

/** A rule whose inner parts name those types too. Under `not` and `if`, that would let more pass. */
export function withTypes(rule: JsonObject): JsonObject {
  const typed = structuredClone(rule);
  walkSchema(typed, (part, path) => {
    const types = typesOf(part);
    if (types.length > 0 && !path.includes("not") && !path.includes("if")) part.type ??= types;
  });
  return typed;
}

function branches(root: JsonObject, start: unknown): JsonObject[] {
  const found = new Set([start].filter(isObject));
  for (const { anyOf, oneOf, allOf, $ref } of found) {
    const target = typeof $ref === "string" ? resolveRef(root, $ref) : undefined;
    for (const branch of [anyOf, oneOf, allOf, target].flat().filter(isObject)) found.add(branch);
  }
  return [...found];
}
