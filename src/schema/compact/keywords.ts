import { isObject, type JsonObject, uniqueJson } from "../../manifest/json.ts";
import { traceReferences } from "../references.ts";
import { forEachChild } from "../walk.ts";
import { anySchema, saysOnly, unwrap } from "./edit.ts";

/**
 * Keywords with the value, as JSON, that means the same as leaving them out. `items: {}` and
 * `properties: {}` are not here, because providers reject schemas that lack them.
 */
const DEFAULT_VALUES: ReadonlyMap<string, readonly string[]> = new Map([
  ["$defs", ["{}"]],
  ["definitions", ["{}"]],
  ["dependencies", ["{}"]],
  ["dependentRequired", ["{}"]],
  ["dependentSchemas", ["{}"]],
  ["deprecated", ["false"]],
  ["examples", ["[]"]],
  ["minItems", ["0"]],
  ["minLength", ["0"]],
  ["minProperties", ["0"]],
  ["patternProperties", ["{}"]],
  ["propertyNames", ["true", "{}", '{"type":"string"}']],
  ["readOnly", ["false"]],
  ["required", ["[]"]],
  ["title", ['""']],
  ["uniqueItems", ["false"]],
  ["writeOnly", ["false"]],
]);

/** Drops the keywords, list members and wrappers that say nothing. */
export function dropRedundantKeywords(root: JsonObject): void {
  const references = traceReferences(root);
  // Beside this keyword, allowing other properties also marks them as evaluated.
  const tracksProperties = anySchema(root, (schema) => "unevaluatedProperties" in schema);

  const visit = (schema: JsonObject, property?: string): void => {
    forEachChild(schema, (child, keyword, member) => {
      visit(child, keyword === "properties" ? String(member) : undefined);
    });
    // Validators disagree on which siblings of a reference count, so none is touched.
    if ("$ref" in schema && !saysOnly(schema, "$ref")) return;
    for (const [keyword, value] of Object.entries(schema)) {
      if (references.count(schema, keyword) > 0) continue;
      const isRedundant = DEFAULT_VALUES.get(keyword)?.includes(JSON.stringify(value)) ||
        (keyword === "title" && property !== undefined && spellsTheSame(value, property)) ||
        (keyword === "additionalProperties" && !tracksProperties && isNeedlesslyOpen(schema));
      if (isRedundant) delete schema[keyword];
      else if (Array.isArray(value)) shortenList(schema, keyword, value, schema === root);
    }
  };
  visit(root);
}

function shortenList(schema: JsonObject, keyword: string, list: unknown[], isRoot: boolean): void {
  if (keyword === "type" && list.length === 1) schema.type = list[0];
  // Not `oneOf`, in which a member that stands twice can never be the only match.
  if (keyword === "enum" || keyword === "anyOf" || keyword === "allOf") {
    list = schema[keyword] = uniqueJson(list);
  }
  const wrapsOne = ["allOf", "anyOf", "oneOf"].includes(keyword) && list.length === 1;
  if (wrapsOne && !isRoot && isObject(list[0])) unwrap(schema, keyword, list[0]);
}

/** Whether a title is only the property's name again, as "User Id" is for `user_id`. */
function spellsTheSame(title: unknown, property: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  return typeof title === "string" && letters(title) === letters(property);
}

/** On an object with no declared properties the keyword stays: it marks a free-form map. */
function isNeedlesslyOpen({ additionalProperties: others, properties }: JsonObject): boolean {
  const allowsAll = others === true || (isObject(others) && Object.keys(others).length === 0);
  return allowsAll && isObject(properties) && Object.keys(properties).length > 0;
}
