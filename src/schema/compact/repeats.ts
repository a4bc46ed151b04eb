import { append } from "../../manifest/collections.ts";
import { isObject, type JsonObject } from "../../manifest/json.ts";
import { DEFINITION_KEYWORDS } from "../keywords.ts";
import { traceReferences } from "../references.ts";
import { forEachChild } from "../walk.ts";
import { anySchema, replaceContent } from "./edit.ts";

/** At most the tokens of `{"$ref":"#/$defs/shared1"}`, and of the name that a definition adds. */
const REFERENCE_TOKENS = 14;
const NAME_TOKENS = 8;

/**
 * Writes once, as a definition, each large subschema that stands in several places. Some providers
 * reject `$ref`, so this is only for schemas that depend on it already.
 */
export function shareRepeats(root: JsonObject): void {
  if (!anySchema(root, (schema) => "$ref" in schema)) return;
  const references = traceReferences(root);
  const copiesByText = new Map<string, JsonObject[]>();
  const collect = (schema: JsonObject): void => {
    const text = JSON.stringify(schema);
    if (text.length < 2 * REFERENCE_TOKENS) return;
    if (!references.enters(schema) && schema !== root) append(copiesByText, text, schema);
    forEachChild(schema, collect);
  };
  collect(root);

  const keyword = DEFINITION_KEYWORDS.find((name) => isObject(root[name])) ??
    (/draft-0/.test(String(root.$schema)) ? "definitions" : "$defs");
  const gone = new Set<JsonObject>();
  const markGone = (schema: JsonObject): void => {
    gone.add(schema);
    forEachChild(schema, markGone);
  };
  let serial = 0;
  const repeated = [...copiesByText].filter(([, copies]) => copies.length > 1);
  for (const [text, all] of repeated.sort(([a], [b]) => b.length - a.length)) {
    const copies = all.filter((copy) => !gone.has(copy));
    const saved = (copies.length - 1) * minTokens(text);
    if (saved <= copies.length * REFERENCE_TOKENS + NAME_TOKENS) continue;
    const definitions = (root[keyword] ??= {}) as JsonObject;
    let name: string;
    do name = `shared${++serial}`; while (name in definitions);
    definitions[name] = { ...copies[0] };
    copies.slice(1).forEach(markGone);
    for (const copy of copies) replaceContent(copy, { $ref: `#/${keyword}/${name}` });
  }
}

/** A floor for the tokens of some JSON: each word takes one, and so does what joins two strings. */
function minTokens(json: string): number {
  return json.match(/[\p{L}\p{M}'\p{N}]+|"[:,][[{]*"/gu)?.length ?? 0;
}
